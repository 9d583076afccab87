-- Coin rows that cancel, to 22 coins
-- These are counted without listing the rows.
SELECT coins, size, total, cancelling FROM coin_counts ORDER BY coins, size
