-- Clobber: atomic weights, by board
-- A weight of 2 or more wins whoever starts, and one of 1 wins moving first. The last column counts the boards of weight 1 or 2 that break this.
WITH histogram AS (
    SELECT height, width, atomic_weight, outcome, COUNT(*) AS n FROM clobber GROUP BY height, width, atomic_weight, outcome
)
SELECT
    height,
    width,
    COUNT(DISTINCT atomic_weight) AS distinct_weights,
    SUM(CASE WHEN atomic_weight = '0' THEN n ELSE 0 END) AS weight_0,
    SUM(CASE WHEN atomic_weight = '1' THEN n ELSE 0 END) AS weight_1,
    SUM(CASE WHEN atomic_weight = '2' THEN n ELSE 0 END) AS weight_2,
    SUM(CASE WHEN (atomic_weight = '2' AND outcome <> 'L') OR (atomic_weight = '1' AND outcome IN ('R', 'P')) THEN n ELSE 0 END) AS exceptions
FROM histogram
GROUP BY height, width
ORDER BY height, width
