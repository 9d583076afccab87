-- Scoring values by birthday
-- The values of each universe that are born by a day, if play may end only with the scores in `atoms`.
WITH listed AS (
    SELECT listed_among AS universe, atoms, size FROM scoring_to_day_3
    UNION ALL
    SELECT listed_among AS universe, atoms, size FROM scoring_to_day_2
    UNION ALL
    SELECT listed_among AS universe, atoms, size FROM scoring_to_day_1
),
born AS (
    SELECT universe, atoms, size AS birthday, COUNT(*) AS born_on FROM listed GROUP BY universe, atoms, size
)
SELECT universe, atoms, birthday, SUM(born_on) OVER (PARTITION BY universe, atoms ORDER BY birthday ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS born_by
FROM born
ORDER BY universe, atoms, birthday
