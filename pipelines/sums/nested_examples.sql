-- Examples of the ordinal sum
-- Each row gives `g : h`. The base counts as a tree, so bases with one value can give different sums.
SELECT g, g_value, h, ordinal_sum
FROM form_compounds
WHERE (g = '1' AND h = '-1') OR (g = '1:(-1)' AND h = '1') OR (g_value = '0' AND h = '*')
ORDER BY CAST(g AS VARCHAR)
