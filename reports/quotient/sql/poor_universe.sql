-- The poor universe
-- Each strip is taken alone. Its parts are its own distinct trees; sums of at most `sum_parts` of them are told apart by sums of at most `context_parts`. The counts are added up over all the strips. A bounded search is evidence: a longer context might split a class.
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
