-- Only the disjunctive sum respects values
-- Three trees with the value 0 are each put with `*`. If values added under a rule, its column would be constant.
SELECT g, g_value, h, disjunctive, conjunctive, selective, ordinal_sum
FROM form_compounds
WHERE g_value = '0' AND h = '*'
ORDER BY CAST(g AS VARCHAR)
