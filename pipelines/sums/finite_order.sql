-- Values of order four
-- These are not their own negatives, yet four copies add up to 0. No value born by day 3 has order eight.
SELECT value, doubled, group_order
FROM games
WHERE group_order > 2
ORDER BY CAST(value AS VARCHAR)
