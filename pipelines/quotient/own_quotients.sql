-- Each strip's own quotient, proved
-- A strip's closure is every sum of its followers, with any number of parts. Each verdict has a certificate, which `cgt-census verify` rechecks. `integers` counts the infinite quotients that are proved to be exactly Z.
SELECT
    jump,
    COUNT(*) AS strips,
    COUNT(*) FILTER (WHERE elements = 1) AS order_1,
    COUNT(*) FILTER (WHERE elements = 2) AS order_2,
    COUNT(*) FILTER (WHERE elements > 2) AS larger_finite,
    COUNT(*) FILTER (WHERE verdict = 'infinite') AS infinite,
    COUNT(*) FILTER (WHERE presentation = 'Z') AS integers,
    COUNT(*) FILTER (WHERE verdict = 'unknown') AS unsettled
FROM own
GROUP BY jump
ORDER BY jump DESC
