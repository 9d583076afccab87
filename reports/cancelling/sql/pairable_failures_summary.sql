-- What those rows have in common
-- A row is flanked if it is two equal coins, each with a pair on its left, or each with a pair on its right.
WITH failures AS (
    SELECT
        coins,
        score_with_negative AS margin,
        SUBSTR(shape, 1, 1) AS c1, SUBSTR(shape, 2, 1) AS c2, SUBSTR(shape, 3, 1) AS c3,
        SUBSTR(shape, 4, 1) AS c4, SUBSTR(shape, 5, 1) AS c5, SUBSTR(shape, 6, 1) AS c6
    FROM openings
    WHERE size = 6 AND without_pairs = '' AND score_with_negative <> 0
)
SELECT
    coins,
    COUNT(*) AS failures,
    COUNT(*) FILTER (WHERE (c1 = c2 AND c4 = c5 AND c3 = c6) OR (c2 = c3 AND c5 = c6 AND c1 = c4)) AS flanked,
    COUNT(*) FILTER (WHERE margin IN (2, 4)) AS by_two_or_four,
    MIN(margin) AS least_margin,
    MAX(margin) AS greatest_margin
FROM failures
GROUP BY coins
ORDER BY coins
