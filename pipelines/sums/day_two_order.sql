-- The order on day 2
-- One row for each strict comparison.
WITH strict AS (
    SELECT g AS lower_value, h AS higher_value FROM comparisons WHERE g_size <= 2 AND relation = '<'
    UNION ALL
    SELECT h AS lower_value, g AS higher_value FROM comparisons WHERE g_size <= 2 AND relation = '>'
)
SELECT lower_value, higher_value FROM strict ORDER BY CAST(lower_value AS VARCHAR), CAST(higher_value AS VARCHAR)
