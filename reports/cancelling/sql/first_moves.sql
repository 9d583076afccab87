-- The essay's examples, with their first moves
-- The last four columns give the first mover's margin in the row beside its negative, after each opening.
SELECT DISTINCT
    size,
    position,
    without_pairs = '' AS pairs_off,
    score,
    score_with_negative,
    take_left,
    take_right,
    take_negative_left,
    take_negative_right
FROM openings
WHERE position IN ('-1 1', '1 3 1', '3 1 1 3', '1 3 1 3', '1 1 2 1 1', '-2 1 3 1 -2', '1 1 2 1 1 2', '1 2 2 1 3 3', '-2 -2 -2 1 3 1 -2')
ORDER BY size, position
