-- How many ups: widths on day 3
-- All the all-small values born by day 3, by the width of their bracket.
SELECT ups_high - ups_low AS width, COUNT(*) AS games
FROM games
WHERE all_small
GROUP BY ups_high - ups_low
ORDER BY width
