-- What a quotient looks like
-- No sum of a strip's followers tells two members of a box apart. In the first panel a box is a weight, and a sum has the total weight of its parts; only the weights near 0 are drawn. The second quotient has only the two boxes.
WITH followers AS (
    SELECT position, generator, follower, image FROM own_generators WHERE NOT jump AND position IN ('TT..F', 'T...F')
),
pairs AS (
    SELECT one.position, one.follower || ' + ' || other.follower AS member, one.generator, one.image AS augend, other.image AS addend
    FROM followers AS one
    JOIN followers AS other ON other.position = one.position
    WHERE one.generator <= other.generator
),
products AS (
    SELECT position, generator, element, product FROM own_products WHERE NOT jump
),
members AS (
    SELECT DISTINCT position, 0 AS parts, 'the empty sum' AS member, 0 AS element FROM followers
    UNION ALL
    SELECT position, 1, follower, image FROM followers
    UNION ALL
    -- Only a finite quotient has products. Weights are added.
    SELECT pairs.position, 2, member, COALESCE(product, augend + addend)
    FROM pairs
    LEFT JOIN products ON products.position = pairs.position AND products.generator = pairs.generator AND products.element = pairs.addend
),
elements AS (
    SELECT own.position, own.presentation, element, word, outcome
    FROM own_elements
    JOIN own ON own.position = own_elements.position AND own.jump = own_elements.jump
    WHERE NOT own.jump
)
SELECT
    members.position || ', whose quotient is ' || presentation AS panel,
    COALESCE(word, CAST(members.element AS VARCHAR)) AS class,
    outcome,
    member
FROM members
JOIN elements ON elements.position = members.position AND elements.element = members.element
ORDER BY panel DESC, members.element, parts, member
