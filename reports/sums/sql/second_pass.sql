-- Reducing a sum takes a second pass
-- The sum of two reduced forms need not be reduced. Reduced once more, it is the reduced form of the sum.
WITH both_kinds AS (
    SELECT 'unordered pairs of values' AS population, reduced_sum, sum_of_reduced, second_pass FROM reductions
    UNION ALL
    SELECT 'ordered pairs of reduced forms' AS population, reduced_sum, sum_of_reduced, second_pass FROM reduced_pairs
)
SELECT
    population,
    COUNT(*) AS pairs,
    COUNT(*) FILTER (WHERE sum_of_reduced = reduced_sum) AS right_at_once,
    COUNT(*) FILTER (WHERE second_pass = reduced_sum) AS right_after_second_pass
FROM both_kinds
GROUP BY population
ORDER BY population
