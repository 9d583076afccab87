-- The jump turns dead-ending off
-- Strips of 2 to 7 squares with a toad and a frog.
SELECT jump, COUNT(*) AS strips, COUNT(*) FILTER (WHERE NOT dead_ending) AS not_dead_ending
FROM strips_to_7
GROUP BY jump
ORDER BY jump DESC
