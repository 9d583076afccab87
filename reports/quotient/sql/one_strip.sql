-- One strip in its own company: T.T.F
SELECT jump, sum_parts, context_parts, trees, classes, stable
FROM poor
WHERE position = 'T.T.F'
ORDER BY jump DESC, sum_parts, context_parts
