-- The temperatures above 7/4
SELECT size AS cells, temperature, COUNT(*) AS regions
FROM regions
WHERE temperature > 1.75
GROUP BY size, temperature
ORDER BY cells, temperature DESC
