-- The signatures
-- No two rows of a panel are alike: that is the essay's result.
SELECT CASE WHEN jump THEN 'with the jump' ELSE 'without the jump' END AS rule, value, signature
FROM forms
ORDER BY jump DESC, class
