-- Erickson's starting strips
-- Toads at one end, frogs at the other and empty squares between, with the jump. Exchanging the numbers of toads and frogs negates the value, so only strips with at least as many toads are shown.
WITH powers AS (
    SELECT * FROM (VALUES
        (1, 3), (2, 9), (3, 27), (4, 81), (5, 243), (6, 729), (7, 2187), (8, 6561), (9, 19683), (10, 59049),
        (11, 177147), (12, 531441), (13, 1594323)
    ) AS listed (n, power)
),
t AS (SELECT n AS toads, CAST(power AS BIGINT) AS toad_power FROM powers),
e AS (SELECT n AS gaps, CAST(power AS BIGINT) AS gap_power FROM powers),
f AS (SELECT n AS frogs, CAST(power AS BIGINT) AS frog_power FROM powers),
-- An ordinal is the strip read in base 3, with 0 for an empty square, 1 for a toad and 2 for a frog.
starts AS (
    SELECT
        toads,
        gaps,
        frogs,
        CAST(toads + gaps + frogs AS BIGINT) AS size,
        CAST(CAST((toad_power - 1) / 2 AS BIGINT) * gap_power * frog_power + frog_power - 1 AS BIGINT) AS ordinal
    FROM t CROSS JOIN e CROSS JOIN f
    WHERE toads >= frogs AND toads + gaps + frogs <= 15
),
jumping AS (
    SELECT size, ordinal, position, outcome, temperature, mean, value FROM strips WHERE jump
)
SELECT toads, gaps, frogs, position, outcome, temperature, mean, value
FROM jumping
JOIN starts ON starts.size = jumping.size AND starts.ordinal = jumping.ordinal
ORDER BY jumping.size, toads, frogs
