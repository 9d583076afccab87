-- The greatest stop count among strips of 11
-- A strip's mirror image has its squares reversed, and toads and frogs exchanged.
WITH most AS (
    SELECT MAX(stop_count) AS stop_count FROM strips
),
ends AS (
    SELECT most.stop_count AS stop_count, COUNT(*) AS strips, MIN(position) AS one, MAX(position) AS other
    FROM strips JOIN most ON strips.stop_count = most.stop_count
    GROUP BY most.stop_count
)
SELECT stop_count, strips, one, other, REVERSE(UPPER(REPLACE(REPLACE(one, 'T', 'f'), 'F', 't'))) = other AS mirrored
FROM ends
