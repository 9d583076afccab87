-- Just past the essay's range
SELECT
    coins,
    size,
    COUNT(*) FILTER (WHERE cancels) AS cancelling,
    COUNT(*) FILTER (WHERE pairs_off) AS pairing,
    COUNT(*) FILTER (WHERE cancels AND pairs_off) AS both_hold,
    COUNT(*) FILTER (WHERE cancels AND NOT pairs_off) AS cancelling_only,
    COUNT(*) FILTER (WHERE cancels AND temperature > 0) AS cancelling_hot
FROM longer_rows
GROUP BY coins, size
ORDER BY coins, size
