-- The addend that splits each canonical form
-- To five squares: the first strip with the form, the first with the same form in another class, and an addend beside which their outcomes differ.
WITH placed AS (
    SELECT jump, value, position, split_by, 1000000 * size + ordinal AS place FROM trees
),
firsts AS (
    SELECT jump, value, MIN(place) AS place FROM placed GROUP BY jump, value
),
first_splits AS (
    SELECT jump, value, MIN(place) AS place FROM placed WHERE split_by IS NOT NULL GROUP BY jump, value
),
one AS (
    SELECT placed.jump, placed.value, placed.position
    FROM placed JOIN firsts ON firsts.jump = placed.jump AND firsts.place = placed.place
),
other AS (
    SELECT placed.jump, placed.value, placed.position, placed.split_by
    FROM placed JOIN first_splits ON first_splits.jump = placed.jump AND first_splits.place = placed.place
)
SELECT one.jump, one.value, one.position AS strip, other.position AS other_strip, other.split_by AS addend
FROM one
JOIN other ON other.jump = one.jump AND other.value = one.value
ORDER BY one.jump DESC, CAST(one.value AS VARCHAR)
