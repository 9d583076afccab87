-- Domineering: connected regions by size
-- One region of each set of symmetric images. A quarter turn negates a value, so the distinct values are those of the regions and their negatives.
WITH signed AS (
    SELECT size, value FROM regions
    UNION
    SELECT size, negative AS value FROM regions
),
distinct_counts AS (
    SELECT size, COUNT(*) AS distinct_values FROM signed GROUP BY size
),
by_temperature AS (
    SELECT size, temperature, COUNT(*) AS regions, SUM(images) AS images FROM regions GROUP BY size, temperature
),
totals AS (
    SELECT size, SUM(regions) AS regions, SUM(images) AS images, COUNT(*) AS temperatures, MAX(temperature) AS top_temperature
    FROM by_temperature
    GROUP BY size
)
SELECT
    totals.size AS cells,
    totals.regions AS regions,
    totals.images AS fixed_polyominoes,
    distinct_values,
    temperatures AS distinct_temperatures,
    top_temperature,
    by_temperature.regions AS regions_at_top
FROM totals
JOIN distinct_counts ON distinct_counts.size = totals.size
JOIN by_temperature ON by_temperature.size = totals.size AND by_temperature.temperature = totals.top_temperature
ORDER BY cells
