-- The cancelling rows are closed under addition
-- Each unordered pair of cancelling rows of two to five coins is played beside both negatives, by minimax.
SELECT coins, COUNT(*) AS pairs, COUNT(*) FILTER (WHERE with_negatives = 0) AS cancelling
FROM cancelling_pairs
GROUP BY coins
ORDER BY coins
