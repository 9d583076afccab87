-- One strip in its own company: T.T.F
-- Lower bounds. Its quotient is infinite under both rules.
SELECT jump, sum_parts, context_parts, trees, classes, stable
FROM poor
WHERE position = 'T.T.F'
ORDER BY jump DESC, sum_parts, context_parts
