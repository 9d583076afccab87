-- How rare it is to be bigger
-- Unordered pairs of different values, and single values against 0. Shares are percentages, rounded to one place.
WITH by_day AS (
    SELECT 2 AS day, g, h, relation FROM comparisons WHERE g_size <= 2
    UNION ALL
    SELECT 3 AS day, g, h, relation FROM comparisons
),
counted AS (
    SELECT
        day,
        COUNT(*) FILTER (WHERE g <> h) AS pairs,
        COUNT(*) FILTER (WHERE g <> h AND relation <> '||') AS comparable,
        COUNT(*) FILTER (WHERE h = '0') AS games,
        COUNT(*) FILTER (WHERE h = '0' AND relation <> '||') AS comparable_with_zero
    FROM by_day
    GROUP BY day
)
SELECT
    day,
    pairs,
    comparable,
    ROUND(CAST(100 * comparable AS DOUBLE) / pairs, 1) AS share,
    games,
    comparable_with_zero,
    ROUND(CAST(100 * comparable_with_zero AS DOUBLE) / games, 1) AS share_with_zero
FROM counted
ORDER BY day
