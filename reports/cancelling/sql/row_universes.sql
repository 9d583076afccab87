-- Which rows are Milnor games
-- The rows of one to seven coins. In a Milnor game, moving never hurts: not at the top, and not in any position that play can reach.
SELECT
    coins,
    COUNT(*) AS total,
    COUNT(*) FILTER (WHERE left_score >= right_score) AS at_the_top,
    COUNT(*) FILTER (WHERE milnor) AS milnor
FROM scoring_rows
GROUP BY coins
ORDER BY coins
