-- NoGo on an empty row of n cells
SELECT outcome, COUNT(*) AS lengths, MIN(n) AS least_n, MAX(n) AS greatest_n
FROM nogo
GROUP BY outcome
ORDER BY outcome
