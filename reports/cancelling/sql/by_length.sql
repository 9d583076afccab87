-- Cancelling against pairing off
-- One row for each coin set and length. The two properties agree on short rows from the first two sets, and part from six coins on.
SELECT
    coins,
    size,
    COUNT(*) AS total,
    COUNT(*) FILTER (WHERE cancels) AS cancelling,
    COUNT(*) FILTER (WHERE pairs_off) AS pairing,
    COUNT(*) FILTER (WHERE cancels AND pairs_off) AS both_hold,
    COUNT(*) FILTER (WHERE pairs_off AND NOT cancels) AS pairing_only,
    COUNT(*) FILTER (WHERE cancels AND NOT pairs_off) AS cancelling_only,
    COUNT(*) FILTER (WHERE NOT cancels) AS not_cancelling
FROM coin_rows
GROUP BY coins, size
ORDER BY coins, size
