-- Every game has a negative
-- Each value born by day 3 is played beside its negative, by plain search.
SELECT COUNT(*) AS cases, COUNT(*) FILTER (WHERE played_with_negative = 'P') AS second_player_wins
FROM games
