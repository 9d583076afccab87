-- Where the impartial theory stops
-- Each value born by day 3 against each Nim heap from 0 to 8.
WITH compared AS (
    SELECT h AS nimber, relation FROM nimber_comparisons
    UNION ALL
    SELECT 'all' AS nimber, relation FROM nimber_comparisons
)
SELECT
    nimber,
    COUNT(*) AS cases,
    COUNT(*) FILTER (WHERE relation = '=') AS equal,
    COUNT(*) FILTER (WHERE relation = '>') AS above,
    COUNT(*) FILTER (WHERE relation = '<') AS below,
    COUNT(*) FILTER (WHERE relation = '||') AS confused
FROM compared
GROUP BY nimber
ORDER BY CAST(nimber AS VARCHAR)
