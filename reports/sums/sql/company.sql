-- Equal in every company
-- The values born by day 3, told apart by their outcomes beside the values born by day 0, 1 and 2, which are the first 1, 4 and 22 letters of a signature.
WITH seen AS (
    SELECT 0 AS context_day, SUBSTR(signature, 1, 1) AS outcomes FROM company
    UNION ALL
    SELECT 1 AS context_day, SUBSTR(signature, 1, 4) AS outcomes FROM company
    UNION ALL
    SELECT 2 AS context_day, signature AS outcomes FROM company
),
classes AS (
    SELECT context_day, outcomes, COUNT(*) AS members FROM seen GROUP BY context_day, outcomes
)
SELECT context_day, SUM(members) AS games, COUNT(*) AS classes, CAST(SUM(members * (members - 1)) / 2 AS BIGINT) AS pairs_not_told_apart
FROM classes
GROUP BY context_day
ORDER BY context_day
