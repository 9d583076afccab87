-- The cancelling rows of four
-- A row is nested if it has the shape `a a b b` or `a b b a`, where `a` may equal `b`.
SELECT
    coins,
    COUNT(*) FILTER (WHERE score_with_negative = 0) AS cancelling,
    COUNT(*) FILTER (WHERE shape IN ('aaaa', 'aabb', 'abba')) AS nested,
    COUNT(*) FILTER (WHERE shape IN ('aaaa', 'aabb', 'abba') AND score_with_negative = 0) AS nested_and_cancelling
FROM openings
WHERE size = 4
GROUP BY coins
ORDER BY coins
