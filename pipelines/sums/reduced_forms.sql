-- What is left when the small change is thrown away
-- The infinitesimals are found by play. A value of day 3 that is not a number stops only at multiples of 1/2, so it is infinitesimal exactly when Left wins it beside 1/2 and Right wins it beside -1/2.
WITH played AS (
    SELECT
        g,
        COUNT(*) FILTER (WHERE h = '1/2' AND disjunctive_outcome = 'L') AS left_wins,
        COUNT(*) FILTER (WHERE h = '-1/2' AND disjunctive_outcome = 'R') AS right_wins
    FROM compounds
    GROUP BY g
),
judged AS (
    SELECT reduced, left_wins = 1 AND right_wins = 1 AND (value = '0' OR NOT is_number) AS is_infinitesimal
    FROM games JOIN played ON position = g
)
SELECT
    COUNT(*) AS games,
    COUNT(DISTINCT reduced) AS reduced_forms,
    COUNT(*) FILTER (WHERE reduced = '0') AS reduce_to_zero,
    COUNT(*) FILTER (WHERE is_infinitesimal) AS infinitesimals,
    COUNT(*) FILTER (WHERE is_infinitesimal AND reduced = '0') AS in_both
FROM judged
