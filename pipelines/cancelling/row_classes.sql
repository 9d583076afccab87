-- The rows in each universe
-- The same rows, compared beside every dicot scoring game, and then beside every guaranteed one. `joint_classes` counts the pairs of a class and a signature, so it equals both counts only if they are one partition.
--
-- A row is its own conjugate. It is `invertible` if two copies equal 0. `zero_with_negative` counts the cancelling rows that, with their negative, equal 0 in the universe; `other_zeros` counts the rest that do.
SELECT
    forms.coins,
    modulo,
    COUNT(DISTINCT canonical_form) AS classes,
    COUNT(DISTINCT signature) AS signatures,
    COUNT(DISTINCT canonical_form || signature) AS joint_classes,
    COUNT(*) FILTER (WHERE conjugate_cancels) AS invertible,
    COUNT(*) FILTER (WHERE conjugate_cancels AND milnor) AS invertible_milnor,
    COUNT(*) FILTER (WHERE cancels) AS cancelling,
    COUNT(*) FILTER (WHERE cancels AND negative_cancels) AS zero_with_negative,
    COUNT(*) FILTER (WHERE NOT cancels AND negative_cancels) AS other_zeros
FROM scoring_rows_forms AS forms
JOIN scoring_rows ON scoring_rows.coins = forms.coins AND scoring_rows.position = forms.position
JOIN signed_rows ON signed_rows.coins = forms.coins AND signed_rows.position = forms.position
GROUP BY forms.coins, modulo
ORDER BY modulo, forms.coins
