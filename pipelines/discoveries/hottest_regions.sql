-- The hottest Domineering regions of 15 to 28 cells that were found
-- This is the last record of each seed. Mazur's region of 26 cells, in the report on the literature, is hotter than 2.
WITH last_records AS (
    SELECT seed, MAX(step) AS step FROM large_regions WHERE is_record GROUP BY seed
)
SELECT seed, step, size, position, value, temperature
FROM large_regions
JOIN last_records USING (seed, step)
ORDER BY seed
