-- Domineering: distinct values by board
WITH histogram AS (
    SELECT height, width, value, COUNT(*) AS n, MAX(temperature) AS temperature FROM boards GROUP BY height, width, value
)
SELECT height, width, SUM(n) AS boards, COUNT(*) AS distinct_values, MAX(temperature) AS top_temperature
FROM histogram
GROUP BY height, width
ORDER BY height, width
