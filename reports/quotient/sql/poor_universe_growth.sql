-- Have the classes stopped growing?
-- A strip's count is stable if lowering either bound by one leaves it the same. That suggests a finite quotient, and does not prove one.
SELECT
    jump,
    sum_parts,
    context_parts,
    COUNT(*) FILTER (WHERE stable) AS stable,
    COUNT(*) FILTER (WHERE NOT stable) AS still_growing,
    MAX(classes) AS most_classes
FROM poor
WHERE context_parts = sum_parts + 1
GROUP BY jump, sum_parts, context_parts
ORDER BY jump DESC, sum_parts
