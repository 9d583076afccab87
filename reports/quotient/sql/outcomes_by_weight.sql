-- Who wins where the quotient is Z
-- Each follower has an integer weight, and the weight of a sum decides its misère outcome. What is in brackets repeats for ever.
SELECT jump, outcome_by_weight, COUNT(*) AS strips, MIN(position) AS example
FROM own
WHERE presentation = 'Z'
GROUP BY jump, outcome_by_weight
ORDER BY jump DESC, strips DESC, outcome_by_weight
