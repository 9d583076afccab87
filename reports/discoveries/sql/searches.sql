-- How far the searches got
-- No search was given a position to start from. The goal is 2 for a region's temperature, and 3/2 for a graph's temperature less its greatest degree. The last two columns give the steps in which the seeds that reached it did so.
WITH tried AS (
    SELECT 'regions of up to 14 cells' AS search, seed, step, temperature AS objective, temperature >= 2 AS is_at_goal FROM small_regions
    UNION ALL SELECT 'regions of 15 to 28 cells', seed, step, temperature, temperature >= 2 FROM large_regions
    UNION ALL SELECT 'graphs of up to 14 vertices', seed, step, temperature - max_degree, 2 * (temperature - max_degree) >= 3 FROM graphs
),
seeds AS (
    SELECT search, COUNT(*) AS solved, MAX(objective) AS best, MIN(step) FILTER (WHERE is_at_goal) AS steps_to_goal
    FROM tried
    GROUP BY search, seed
)
SELECT
    search,
    COUNT(*) AS seeds,
    SUM(solved) AS solved,
    MAX(best) AS best,
    COUNT(steps_to_goal) AS seeds_at_goal,
    MIN(steps_to_goal) AS fewest_steps,
    MAX(steps_to_goal) AS most_steps
FROM seeds
GROUP BY search
ORDER BY search
