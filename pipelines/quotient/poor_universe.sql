-- The poor universe, within bounds
-- Each strip is taken alone. Its parts are its own distinct trees; sums of at most `sum_parts` of them are told apart by sums of at most `context_parts`. The counts are added up over all the strips. Each is a lower bound: a longer context might split a class, and where the quotient is infinite, longer sums give new classes without end.
SELECT
    jump,
    sum_parts,
    context_parts,
    COUNT(*) AS strips,
    SUM(trees) AS trees,
    SUM(classes) AS classes,
    COUNT(*) FILTER (WHERE classes < trees) AS strips_identifying
FROM poor
GROUP BY jump, sum_parts, context_parts
ORDER BY jump DESC, sum_parts, context_parts
