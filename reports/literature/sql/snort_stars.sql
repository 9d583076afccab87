-- Snort on stars
-- A star with n leaves is compared with `+-n`.
SELECT MAX(size) - 1 AS most_leaves, COUNT(*) AS stars, COUNT(*) FILTER (WHERE value = guess) AS agree FROM stars
