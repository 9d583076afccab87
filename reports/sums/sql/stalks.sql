-- The other sum, the one that nests
-- Every blue-red Hackenbush stalk of 1 to 12 edges: its value by play, against its reading as a binary numeral and against the ordinal sum of its edges.
SELECT
    COUNT(*) AS stalks,
    COUNT(*) FILTER (WHERE value = numeral) AS equal_to_numeral,
    COUNT(*) FILTER (WHERE value = ordinal_sum) AS equal_to_ordinal_sum
FROM stalks
