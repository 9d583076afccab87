-- Rows of six from 1, 2, 3 that cancel without pairing off
SELECT position, score, signature
FROM coin_rows
WHERE coins = '1,2,3' AND size = 6 AND cancels AND NOT pairs_off
ORDER BY ordinal
