-- The size of the census
SELECT coins, COUNT(*) AS total, MIN(size) AS shortest, MAX(size) AS longest
FROM coin_rows
GROUP BY coins
ORDER BY coins
