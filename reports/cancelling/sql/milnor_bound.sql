-- The pairs that break Milnor's bound
-- For Milnor games, the first mover's score in a sum lies between the difference of the two scores and their total. This counts the ordered pairs of rows, of one to seven coins, for which it does not. The score of a sum is the alternating sum of the two signatures' stakes, so rows are grouped by signature.
WITH kinds AS (
    SELECT signed_rows.coins, signature, score, milnor, signed_rows.size % 2 = 0 AS is_even, COUNT(*) AS members
    FROM signed_rows
    JOIN scoring_rows ON scoring_rows.coins = signed_rows.coins AND scoring_rows.position = signed_rows.position
    GROUP BY signed_rows.coins, signature, score, milnor, signed_rows.size % 2 = 0
),
places AS (
    SELECT DISTINCT size AS place FROM signed_rows
),
signatures AS (
    SELECT DISTINCT coins, signature FROM kinds
),
split AS (
    SELECT coins, signature, TRY_CAST(SPLIT_PART(REPLACE(REPLACE(signature, '{', ''), '}', ''), ',', place) AS BIGINT) AS stake
    FROM signatures CROSS JOIN places
),
stakes AS (
    SELECT coins, signature, stake FROM split WHERE stake IS NOT NULL
),
both_stakes AS (
    SELECT stakes.coins, stakes.signature AS g, signatures.signature AS h, stake FROM stakes JOIN signatures ON signatures.coins = stakes.coins
    UNION ALL
    SELECT stakes.coins, signatures.signature, stakes.signature, stake FROM stakes JOIN signatures ON signatures.coins = stakes.coins
),
ranked AS (
    SELECT coins, g, h, stake, ROW_NUMBER() OVER (PARTITION BY coins, g, h ORDER BY stake DESC) AS turn FROM both_stakes
),
sums AS (
    SELECT coins, g, h, SUM(CASE WHEN turn % 2 = 1 THEN stake ELSE -stake END) AS score FROM ranked GROUP BY coins, g, h
),
pairs AS (
    SELECT
        one.coins,
        one.signature AS g,
        other.signature AS h,
        ABS(one.score - other.score) AS least_allowed,
        one.score + other.score AS most_allowed,
        one.milnor AND other.milnor AS both_milnor,
        one.is_even AND other.is_even AS both_even,
        one.members * other.members AS members
    FROM kinds AS one JOIN kinds AS other ON other.coins = one.coins
),
judged AS (
    -- Two empty signatures have no stakes, and score 0.
    SELECT pairs.coins, both_milnor, both_even, members, COALESCE(score, 0) NOT BETWEEN least_allowed AND most_allowed AS breaks
    FROM pairs LEFT JOIN sums ON sums.coins = pairs.coins AND sums.g = pairs.g AND sums.h = pairs.h
)
SELECT
    coins,
    SUM(members) AS pairs,
    SUM(CASE WHEN breaks THEN members ELSE 0 END) AS breaking,
    SUM(CASE WHEN breaks AND both_milnor THEN members ELSE 0 END) AS of_milnor_rows,
    SUM(CASE WHEN breaks AND both_even THEN members ELSE 0 END) AS of_even_rows
FROM judged
GROUP BY coins
ORDER BY coins
