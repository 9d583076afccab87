-- Most pairs of forms are incomparable
-- Two forms are incomparable if each does better for Left than the other beside some addend.
WITH cells AS (
    SELECT jump, position, addend_number, outcome IN ('L', 'N') AS wins_first, outcome IN ('L', 'P') AS wins_second
    FROM forms_matrix
),
side_by_side AS (
    SELECT
        one.jump,
        one.position AS g,
        other.position AS h,
        (one.wins_first AND NOT other.wins_first) OR (one.wins_second AND NOT other.wins_second) AS g_better,
        (other.wins_first AND NOT one.wins_first) OR (other.wins_second AND NOT one.wins_second) AS h_better
    FROM cells AS one
    JOIN cells AS other ON one.jump = other.jump AND one.addend_number = other.addend_number
),
pairs AS (
    SELECT jump, g, h, COUNT(*) FILTER (WHERE g_better) AS for_g, COUNT(*) FILTER (WHERE h_better) AS for_h
    FROM side_by_side
    WHERE g < h
    GROUP BY jump, g, h
)
SELECT jump, COUNT(*) AS pairs, COUNT(*) FILTER (WHERE for_g > 0 AND for_h > 0) AS incomparable
FROM pairs
GROUP BY jump
ORDER BY jump DESC
