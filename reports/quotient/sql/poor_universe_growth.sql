-- What the bounded search suggests
-- A strip's count is stable if lowering either bound by one leaves it the same. That suggests a finite quotient, and does not prove one. `agree` counts the strips for which the suggestion, finite or not, is the proved verdict.
SELECT
    poor.jump,
    sum_parts,
    context_parts,
    COUNT(*) FILTER (WHERE stable) AS stable,
    COUNT(*) FILTER (WHERE NOT stable) AS still_growing,
    MAX(classes) AS most_classes,
    COUNT(*) FILTER (WHERE stable = (verdict = 'finite')) AS agree
FROM poor
JOIN own ON own.jump = poor.jump AND own.position = poor.position
WHERE context_parts = sum_parts + 1
GROUP BY poor.jump, sum_parts, context_parts
ORDER BY poor.jump DESC, sum_parts
