-- Snort graphs that are hotter than their greatest degree
-- This is the last record of each seed. Huntemann and Maciosowski show that there are such graphs.
WITH last_records AS (
    SELECT seed, MAX(step) AS step FROM graphs WHERE is_record GROUP BY seed
)
SELECT seed, step, size, edges, position, max_degree, temperature
FROM graphs
JOIN last_records USING (seed, step)
ORDER BY seed
