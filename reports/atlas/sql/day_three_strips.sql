-- The smallest strip for each value of day 3
-- A value that is not listed has no strip in the atlas.
WITH by_length AS (
    SELECT jump, value, size, MIN(ordinal) AS ordinal FROM strips GROUP BY jump, value, size
),
early AS (
    SELECT jump, by_length.value, birthday, by_length.size, by_length.ordinal
    FROM by_length JOIN (SELECT value, birthday FROM day_three) AS wanted ON wanted.value = by_length.value
),
ranked AS (
    SELECT jump, value, birthday, size, ordinal, MIN(size) OVER (PARTITION BY jump, value) AS least FROM early
),
smallest AS (
    SELECT jump, value, birthday, size, ordinal FROM ranked WHERE size = least
)
SELECT smallest.jump, smallest.birthday, smallest.value, smallest.size, listed.position
FROM (SELECT jump, size, ordinal, position FROM strips) AS listed
JOIN smallest ON smallest.jump = listed.jump AND smallest.size = listed.size AND smallest.ordinal = listed.ordinal
ORDER BY smallest.jump DESC, smallest.birthday, smallest.size, smallest.ordinal
