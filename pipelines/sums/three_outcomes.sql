-- The pairs with three different outcomes
SELECT g, h, disjunctive_outcome, conjunctive_outcome, selective_outcome
FROM compounds
WHERE disjunctive_outcome <> conjunctive_outcome
  AND conjunctive_outcome <> selective_outcome
  AND selective_outcome <> disjunctive_outcome
ORDER BY CAST(g AS VARCHAR), CAST(h AS VARCHAR)
