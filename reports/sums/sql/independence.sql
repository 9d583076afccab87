-- Independence is a claim
-- Every vertical cut of every empty Domineering board of 1 to 4 rows and 2 to 4 columns. An imagined line loses the dominoes that cross it; a blocked column loses nothing.
SELECT
    COUNT(*) AS cuts,
    COUNT(*) FILTER (WHERE value = halves_value) AS value_kept,
    COUNT(*) FILTER (WHERE value <> halves_value AND outcome = halves_outcome) AS only_winner_kept,
    COUNT(*) FILTER (WHERE outcome <> halves_outcome) AS neither_kept,
    COUNT(*) FILTER (WHERE blocked_value = halves_value) AS exact_when_blocked
FROM cuts
