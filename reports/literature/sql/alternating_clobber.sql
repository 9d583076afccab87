-- Clobber on alternating rows
-- The row is `ox` written n times.
SELECT outcome, COUNT(*) AS lengths, MIN(n) AS least_n, MAX(n) AS greatest_n
FROM alternating_rows
GROUP BY outcome
ORDER BY outcome
