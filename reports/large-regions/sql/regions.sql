-- Connected regions by size
-- One region of each set of symmetric images. A turn or a reflection keeps the temperature.
WITH histogram AS (
    SELECT size, temperature, COUNT(*) AS regions, SUM(images) AS images FROM regions GROUP BY size, temperature
)
SELECT
    size AS cells,
    SUM(regions) AS regions,
    SUM(images) AS fixed_polyominoes,
    COUNT(*) AS distinct_temperatures,
    MAX(temperature) AS top_temperature,
    SUM(CASE WHEN temperature = 2 THEN regions ELSE 0 END) AS at_two,
    SUM(CASE WHEN temperature > 2 THEN regions ELSE 0 END) AS above_two
FROM histogram
GROUP BY size
ORDER BY cells
