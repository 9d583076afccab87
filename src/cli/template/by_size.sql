-- Rows that cancel, by length
-- Each SQL file here is one table of the report. Its first comment line is the title, and the rest is the caption.
SELECT coins, size, COUNT(*) AS total, COUNT(*) FILTER (WHERE cancels) AS cancelling
FROM coin_rows
GROUP BY coins, size
ORDER BY coins, size
