-- Toads and Frogs: distinct values by length
WITH histogram AS (
    SELECT jump, size, value, COUNT(*) AS n, MAX(temperature) AS temperature FROM strips GROUP BY jump, size, value
)
SELECT jump, size, SUM(n) AS strips, COUNT(*) AS distinct_values, MAX(temperature) AS top_temperature
FROM histogram
GROUP BY jump, size
ORDER BY jump DESC, size
