-- Odd rows built on the row of five
-- The rows of seven that cancel, by how they hold `-2 1 3 1 -2`. A pair can go in side by side, or with one coin at each end.
WITH sevens AS (
    SELECT
        without_pairs = '-2 1 3 1 -2' AS pair_inside,
        position LIKE '% -2 1 3 1 -2 %' AND SUBSTR(shape, 1, 1) = SUBSTR(shape, 7, 1) AS pair_around
    FROM openings
    WHERE coins = '-2,1,3' AND size = 7 AND score_with_negative = 0
)
SELECT
    COUNT(*) AS cancelling,
    COUNT(*) FILTER (WHERE pair_inside OR pair_around) AS with_a_pair_added,
    COUNT(*) FILTER (WHERE pair_inside) AS side_by_side,
    COUNT(*) FILTER (WHERE pair_around) AS one_at_each_end
FROM sevens
