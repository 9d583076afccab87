-- The cancelling rows of odd length
-- `without_pairs` is what is left when adjacent equal coins are deleted.
SELECT coins, size, position, without_pairs, score, signature
FROM openings
WHERE size % 2 = 1 AND score_with_negative = 0
ORDER BY coins, size, ordinal
