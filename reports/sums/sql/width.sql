-- The widest antichain
-- An antichain meets each chain at most once, so one that is as large as a cover by chains is the largest. The last two columns check both against the table of comparisons.
WITH sizes AS (
    SELECT up_to, COUNT(*) AS games, COUNT(*) FILTER (WHERE in_antichain) AS antichain, COUNT(DISTINCT chain) AS chains
    FROM antichains
    GROUP BY up_to
),
with_first AS (
    SELECT place.up_to, place.chain, place.in_antichain, pair.h, pair.relation
    FROM comparisons AS pair
    JOIN antichains AS place ON place.position = pair.g
),
faults AS (
    SELECT
        one.up_to,
        COUNT(*) FILTER (WHERE one.in_antichain AND other.in_antichain AND one.relation IN ('<', '>')) AS comparable_in_antichain,
        COUNT(*) FILTER (WHERE one.chain = other.chain AND one.relation = '||') AS confused_in_a_chain
    FROM with_first AS one
    JOIN antichains AS other ON other.position = one.h AND other.up_to = one.up_to
    GROUP BY one.up_to
)
SELECT sizes.up_to AS day, games, antichain, chains, comparable_in_antichain, confused_in_a_chain
FROM sizes
JOIN faults ON faults.up_to = sizes.up_to
ORDER BY day
