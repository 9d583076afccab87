-- Clobber: who wins, by board
-- Every way to fill a board with `x`, `o` and empty cells.
WITH histogram AS (
    SELECT height, width, outcome, COUNT(*) AS n FROM clobber GROUP BY height, width, outcome
)
SELECT
    height,
    width,
    SUM(n) AS boards,
    SUM(CASE WHEN outcome = 'L' THEN n ELSE 0 END) AS left_wins,
    SUM(CASE WHEN outcome = 'R' THEN n ELSE 0 END) AS right_wins,
    SUM(CASE WHEN outcome = 'N' THEN n ELSE 0 END) AS first_player_wins,
    SUM(CASE WHEN outcome = 'P' THEN n ELSE 0 END) AS second_player_wins
FROM histogram
GROUP BY height, width
ORDER BY height, width
