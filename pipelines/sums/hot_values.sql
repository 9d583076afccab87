-- The fights born by day 2
SELECT position, value, temperature, mean, left_stop, right_stop
FROM games
WHERE size <= 2 AND temperature > 0
ORDER BY temperature DESC, mean DESC, CAST(value AS VARCHAR)
