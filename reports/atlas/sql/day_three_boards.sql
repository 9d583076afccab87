-- The smallest board for each value of day 3
-- Boards are ranked by cells, then by height. A value that is not listed has no board in the atlas, though its negative may.
WITH by_board AS (
    SELECT value, height, width, MIN(ordinal) AS ordinal FROM boards GROUP BY value, height, width
),
early AS (
    SELECT by_board.value, birthday, height, width, ordinal, 100 * height * width + height AS place
    FROM by_board JOIN (SELECT value, birthday FROM day_three) AS wanted ON wanted.value = by_board.value
),
ranked AS (
    SELECT value, birthday, height, width, ordinal, place, MIN(place) OVER (PARTITION BY value) AS least FROM early
),
smallest AS (
    SELECT value, birthday, height, width, ordinal, place FROM ranked WHERE place = least
)
SELECT smallest.birthday, smallest.value, smallest.height, smallest.width, listed.position
FROM (SELECT height, width, ordinal, position FROM boards) AS listed
JOIN smallest ON smallest.height = listed.height AND smallest.width = listed.width AND smallest.ordinal = listed.ordinal
ORDER BY smallest.birthday, smallest.place, smallest.ordinal
