-- Toads and Frogs: temperatures at the greatest length
-- Integers are at −1, and other numbers between −1 and 0.
WITH histogram AS (
    SELECT jump, size, temperature, COUNT(*) AS strips FROM strips GROUP BY jump, size, temperature
),
longest AS (
    SELECT jump, temperature, strips, size, MAX(size) OVER (PARTITION BY jump) AS greatest FROM histogram
)
SELECT
    CAST(size AS VARCHAR) || CASE WHEN jump THEN ' squares, with the jump' ELSE ' squares, without the jump' END AS population,
    temperature,
    strips
FROM longest
WHERE size = greatest
ORDER BY population, temperature
