-- The quotient of every strip
-- The verdict under each rule, and the order where it is finite.
SELECT
    jumping.position,
    jumping.verdict AS with_jump,
    jumping.elements AS order_with_jump,
    stepping.verdict AS without_jump,
    stepping.elements AS order_without_jump
FROM own AS jumping
JOIN own AS stepping ON stepping.position = jumping.position
WHERE jumping.jump AND NOT stepping.jump
ORDER BY jumping.size, jumping.ordinal
