-- The cuts, one by one
SELECT height, width, cut, value, outcome, halves_value, halves_outcome
FROM cuts
ORDER BY height, width, cut
