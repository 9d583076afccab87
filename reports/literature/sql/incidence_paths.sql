-- Maker–Breaker Incidence on paths
-- The paths on which Left scores ⌊(n + 2)/5⌋ if she starts, and ⌊(n − 1)/5⌋ if Right does.
SELECT
    COUNT(*) AS paths,
    MAX(size) AS longest,
    COUNT(*) FILTER (WHERE left_score = (size + 2) // 5 AND right_score = (size - 1) // 5) AS agree
FROM incidence_paths
