-- Why the first mover never finishes behind
-- A score is an alternating sum of stakes in falling order, and there are as many stakes as coins, less an even number. So it is at least 0 whenever the number of coins is even, as it is in any row beside its negative. Here the scores are by minimax.
SELECT
    COUNT(*) AS cases,
    COUNT(*) FILTER (WHERE score_with_negative < 0) AS behind_beside_negative,
    COUNT(*) FILTER (WHERE size % 2 = 0) AS even_rows,
    COUNT(*) FILTER (WHERE size % 2 = 0 AND score < 0) AS even_rows_behind,
    COUNT(*) FILTER (WHERE size % 2 = 1 AND score < 0) AS odd_rows_behind
FROM openings
