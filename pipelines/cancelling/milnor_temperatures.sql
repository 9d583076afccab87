-- The temperature of a Milnor row
-- It is found by cooling the row's form, and compared with the largest stake of its signature, or with 0 if there is none.
WITH compared AS (
    SELECT
        scoring_rows.temperature,
        COALESCE(TRY_CAST(SPLIT_PART(REPLACE(REPLACE(signature, '{', ''), '}', ''), ',', 1) AS BIGINT), 0) AS largest_stake
    FROM scoring_rows
    JOIN signed_rows ON signed_rows.coins = scoring_rows.coins AND signed_rows.position = scoring_rows.position
    WHERE milnor
)
SELECT COUNT(*) AS milnor_rows, COUNT(*) FILTER (WHERE temperature = largest_stake) AS agree FROM compared
