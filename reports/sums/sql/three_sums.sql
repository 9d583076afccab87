-- Three ways to add the same games
-- Each canonical form of day 3 with each of day 2. In the conjunctive sum a player must move in both parts, or loses; in the selective sum, in either or both.
SELECT
    COUNT(*) AS pairs,
    COUNT(*) FILTER (WHERE disjunctive_outcome = conjunctive_outcome AND conjunctive_outcome = selective_outcome) AS one_outcome,
    COUNT(*) FILTER (
        WHERE disjunctive_outcome <> conjunctive_outcome
          AND conjunctive_outcome <> selective_outcome
          AND selective_outcome <> disjunctive_outcome
    ) AS three_outcomes
FROM compounds
