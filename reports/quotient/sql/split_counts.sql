-- Canonical forms that the trees' company splits
WITH trees_by_length AS (
    SELECT 5 AS squares, jump, value, class FROM trees
    UNION ALL
    SELECT 6 AS squares, jump, value, class FROM trees_6
    UNION ALL
    SELECT 7 AS squares, jump, value, class FROM trees_7
),
by_form AS (
    SELECT squares, jump, value, COUNT(DISTINCT class) AS classes FROM trees_by_length GROUP BY squares, jump, value
)
SELECT squares, jump, COUNT(*) AS forms, COUNT(*) FILTER (WHERE classes > 1) AS split
FROM by_form
GROUP BY squares, jump
ORDER BY squares, jump DESC
