-- Domineering: temperatures on the largest boards
-- Integers are at −1, and other numbers between −1 and 0.
WITH histogram AS (
    SELECT height, width, temperature, COUNT(*) AS boards FROM boards WHERE size >= 16 GROUP BY height, width, temperature
)
SELECT CAST(height AS VARCHAR) || '×' || CAST(width AS VARCHAR) AS board, temperature, boards
FROM histogram
ORDER BY board, temperature
