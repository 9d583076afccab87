-- Toads and Frogs: the hottest strip of each length
-- The first strip at the top temperature, and how many reach it. Lengths with no hot strip are left out.
WITH histogram AS (
    SELECT jump, size, temperature, COUNT(*) AS strips, MIN(ordinal) AS ordinal
    FROM strips
    WHERE temperature > 0
    GROUP BY jump, size, temperature
),
ranked AS (
    SELECT jump, size, strips, ordinal, temperature, MAX(temperature) OVER (PARTITION BY jump, size) AS top FROM histogram
),
hottest AS (
    SELECT jump, size, strips, ordinal FROM ranked WHERE temperature = top
),
hot AS (
    SELECT jump, size, ordinal, position, temperature, mean, value FROM strips WHERE temperature > 0
)
SELECT hot.jump, hot.size, hot.temperature, hottest.strips, hot.position, hot.mean, hot.value
FROM hot
JOIN hottest ON hottest.jump = hot.jump AND hottest.size = hot.size AND hottest.ordinal = hot.ordinal
ORDER BY hot.jump DESC, hot.size
