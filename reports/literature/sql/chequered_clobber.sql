-- Clobber on full chequered boards
-- The top left stone is `x`.
WITH boards AS (
    SELECT height, width, outcome FROM two_rows
    UNION ALL
    SELECT height, width, outcome FROM more_rows
)
SELECT height, width, outcome IN ('L', 'N') AS x_wins_moving_first
FROM boards
ORDER BY height, width
