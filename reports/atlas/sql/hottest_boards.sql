-- Domineering: the hottest position on each board
-- The first position at the top temperature, and how many reach it, on boards of at least three rows.
WITH hot AS (
    SELECT height, width, ordinal, position, temperature, value FROM boards WHERE temperature > 1 AND height >= 3
),
histogram AS (
    SELECT height, width, temperature, COUNT(*) AS boards, MIN(ordinal) AS ordinal FROM hot GROUP BY height, width, temperature
),
ranked AS (
    SELECT height, width, boards, ordinal, temperature, MAX(temperature) OVER (PARTITION BY height, width) AS top FROM histogram
),
hottest AS (
    SELECT height, width, boards, ordinal FROM ranked WHERE temperature = top
)
SELECT hot.position, hot.value, hot.height, hot.width, hot.temperature, hottest.boards
FROM hot
JOIN hottest ON hottest.height = hot.height AND hottest.width = hot.width AND hottest.ordinal = hot.ordinal
ORDER BY hot.height, hot.width
