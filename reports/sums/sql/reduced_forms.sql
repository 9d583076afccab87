-- What is left when the small change is thrown away
SELECT
    COUNT(*) AS games,
    COUNT(DISTINCT reduced) AS reduced_forms,
    COUNT(*) FILTER (WHERE reduced = '0') AS reduce_to_zero,
    COUNT(*) FILTER (WHERE left_stop = 0 AND right_stop = 0) AS infinitesimals
FROM games
