-- The misère quotient of each strip's own closure
-- The strips that have a toad and a frog. Each verdict has a certificate. `integers` counts the infinite quotients that are proved to be exactly Z.
SELECT
    jump,
    size AS squares,
    COUNT(*) AS strips,
    COUNT(*) FILTER (WHERE verdict = 'finite') AS finite,
    MAX(elements) AS largest_order,
    COUNT(*) FILTER (WHERE verdict = 'infinite') AS infinite,
    COUNT(*) FILTER (WHERE presentation = 'Z') AS integers,
    COUNT(*) FILTER (WHERE verdict = 'unknown') AS unsettled
FROM own_quotients
GROUP BY jump, size
ORDER BY jump DESC, squares
