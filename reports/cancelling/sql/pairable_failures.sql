-- Rows of six that pair off but do not cancel
-- In `shape`, equal letters stand for equal coins.
SELECT coins, position, shape, score, score_with_negative
FROM openings
WHERE size = 6 AND without_pairs = '' AND score_with_negative <> 0
ORDER BY coins, ordinal
