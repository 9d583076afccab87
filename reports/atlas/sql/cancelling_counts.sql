-- Long coin rows that cancel
-- These are counted without listing the rows. A count beyond 64 bits is given only as text.
WITH counts AS (
    SELECT * FROM coin_counts
    UNION ALL
    SELECT * FROM wide_coin_counts
)
SELECT coins, size, total, cancelling, cancelling_exact FROM counts ORDER BY coins, size
