-- Confused is not the same as unknown
-- The values born by day 3, by who wins a plain search of the tree and by how the value stands to 0. Each outcome goes with one relation.
SELECT played_outcome, relation_to_zero, COUNT(*) AS games
FROM games
GROUP BY played_outcome, relation_to_zero
ORDER BY played_outcome, relation_to_zero
