-- The hottest of those regions, and the largest nimber
SELECT
    MAX(size) AS most_cells,
    COUNT(*) FILTER (WHERE temperature = 2) AS at_two,
    COUNT(*) FILTER (WHERE temperature > 2) AS above_two,
    MAX(nim_value) AS largest_nimber
FROM regions
