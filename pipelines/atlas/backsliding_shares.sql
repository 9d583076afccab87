-- Backsliding Toads and Frogs: the share of each kind of value
-- Percentages, rounded to three places.
WITH counts AS (
    SELECT kind, size, COUNT(*) AS strips FROM backsliding_strips GROUP BY kind, size
)
SELECT 'all strips' AS population, kind, size AS length, ROUND(100 * CAST(strips AS DOUBLE) / CAST(SUM(strips) OVER (PARTITION BY size) AS DOUBLE), 3) AS per_cent
FROM counts
ORDER BY kind, length
