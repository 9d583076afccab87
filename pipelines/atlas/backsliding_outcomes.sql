-- Backsliding Toads and Frogs: outcomes by length
-- The two letters are the result if Left starts, and then if Right starts. D is a draw.
SELECT size, outcome, COUNT(*) AS strips
FROM backsliding_strips
WHERE size >= 6
GROUP BY size, outcome
ORDER BY size, outcome
