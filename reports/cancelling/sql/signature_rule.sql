-- Which rows cancel
-- A row cancels exactly when it has the same signature as its negative. The table sets that rule, and the scores that stakes give, against minimax.
SELECT
    COUNT(*) AS cases,
    COUNT(*) FILTER (WHERE (played.score_with_negative = 0) <> (played.signature = played.negative_signature)) AS rule_fails,
    COUNT(*) FILTER (WHERE played.score <> staked.score OR played.score_with_negative <> staked.score_with_negative) AS scores_differ
FROM openings AS played
JOIN coin_rows AS staked ON played.coins = staked.coins AND played.position = staked.position
