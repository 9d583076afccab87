-- Comparing two positions means playing a third
-- Each unordered pair of values born by day 2, a value with itself included, is compared by searching `g − h`. The cost is the number of distinct positions in that search.
SELECT
    played_relation,
    COUNT(*) AS pairs,
    COUNT(*) FILTER (WHERE played_relation = relation) AS agree_with_values,
    MIN(positions) AS fewest_positions,
    MAX(positions) AS most_positions,
    SUM(positions) AS all_positions
FROM differences
GROUP BY played_relation
ORDER BY played_relation
