-- The values of day 3 by their order
-- An order is given if it is 1, 2, 4 or 8.
SELECT group_order, COUNT(*) AS games
FROM games
GROUP BY group_order
ORDER BY group_order NULLS LAST
