-- The share of long rows that cancel
-- Percentages, rounded to three places.
SELECT 'even lengths' AS lengths, coins, size AS length, ROUND(CAST(100 * cancelling AS DOUBLE) / total, 3) AS per_cent
FROM coin_counts
WHERE size % 2 = 0
ORDER BY coins, length
