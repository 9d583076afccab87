-- How many ups: the simplest brackets
-- The bracket of an all-small value runs from the most ups that it is at least to the fewest that it is at most. These are the all-small values born by day 2.
SELECT value, ups_low, ups_high, atomic_weight
FROM games
WHERE all_small AND size <= 2
ORDER BY size, ordinal
