-- Erickson's starting strips
-- Toads at one end, frogs at the other and empty squares between, with the jump. Exchanging the numbers of toads and frogs negates the value, so only strips with at least as many toads are shown.
SELECT toads, gaps, frogs, position, outcome, temperature, mean, value
FROM starting_strips
ORDER BY size, toads, frogs
