-- Cancelling against temperature
-- A row is cold if it scores 0 alone. Being cold is neither needed for cancelling nor enough.
SELECT
    coins,
    size,
    COUNT(*) FILTER (WHERE temperature = 0) AS cold,
    COUNT(*) FILTER (WHERE cancels) AS cancelling,
    COUNT(*) FILTER (WHERE cancels AND temperature = 0) AS cancelling_cold,
    COUNT(*) FILTER (WHERE cancels AND temperature > 0) AS cancelling_hot,
    COUNT(*) FILTER (WHERE cancels AND score > 0) AS cancelling_first_ahead
FROM coin_rows
GROUP BY coins, size
ORDER BY coins, size
