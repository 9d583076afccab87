-- The share of rows that cancel or pair off
-- Even lengths only, since no odd row pairs off. Each share is a percentage, rounded to two places.
WITH every_row AS (
    SELECT coins, size, cancels, pairs_off FROM coin_rows
    UNION ALL
    SELECT coins, size, cancels, pairs_off FROM longer_rows
),
counted AS (
    SELECT coins, size, COUNT(*) AS total, COUNT(*) FILTER (WHERE cancels) AS cancelling, COUNT(*) FILTER (WHERE pairs_off) AS pairing
    FROM every_row
    WHERE size % 2 = 0
    GROUP BY coins, size
),
shares AS (
    SELECT coins, 'cancels' AS property, size AS length, ROUND(CAST(100 * cancelling AS DOUBLE) / total, 2) AS per_cent FROM counted
    UNION ALL
    SELECT coins, 'pairs off' AS property, size AS length, ROUND(CAST(100 * pairing AS DOUBLE) / total, 2) AS per_cent FROM counted
)
SELECT coins, property, length, per_cent FROM shares ORDER BY coins, property, length
