-- A separating context for each two classes
-- The single trees of T.T.F without the jump. The same query serves any strip and any sums: two classes differ at some letter of their signatures, and that letter names a context.
WITH chosen AS (
    SELECT jump, summed, class, signature FROM poor_classes WHERE position = 'T.T.F' AND NOT jump AND parts <= 1
),
contexts AS (
    SELECT jump, letter, context FROM poor_contexts WHERE position = 'T.T.F' AND NOT jump
),
outcomes AS (
    SELECT chosen.summed, chosen.class, contexts.letter, SUBSTR(chosen.signature, contexts.letter, 1) AS outcome
    FROM chosen JOIN contexts ON contexts.jump = chosen.jump
),
compared AS (
    SELECT one.summed AS g, other.summed AS h, one.letter, one.class < other.class AND one.outcome <> other.outcome AS differ
    FROM outcomes AS one JOIN outcomes AS other ON one.letter = other.letter
),
firsts AS (
    SELECT g, h, MIN(letter) AS letter FROM compared WHERE differ GROUP BY g, h
)
SELECT firsts.g, firsts.h, contexts.context
FROM firsts JOIN contexts ON contexts.letter = firsts.letter
ORDER BY firsts.g, firsts.h
