-- Periods of four octal games
-- The least period, up to 40, that holds throughout the upper half of the heaps, and the first heap from which it holds.
WITH heaps AS (
    SELECT rule, n, nim_value FROM octal_heaps
),
shifted AS (
    SELECT heaps.rule AS rule, heaps.n AS n, heaps.nim_value AS nim_value, steps.n AS period, heaps.n + steps.n AS later
    FROM heaps JOIN heaps AS steps ON steps.rule = heaps.rule AND steps.n BETWEEN 1 AND 40
),
candidates AS (
    SELECT
        shifted.rule AS rule,
        period,
        MAX(CASE WHEN shifted.nim_value = heaps.nim_value THEN 0 ELSE shifted.n + 1 END) AS periodic_from,
        MAX(later) AS last_heap
    FROM shifted JOIN heaps ON heaps.rule = shifted.rule AND heaps.n = shifted.later
    GROUP BY shifted.rule, period
),
shortest AS (
    SELECT rule, MIN(period) AS period FROM candidates WHERE 2 * periodic_from <= last_heap GROUP BY rule
)
SELECT rule, period, periodic_from, last_heap
FROM candidates JOIN shortest USING (rule, period)
ORDER BY rule
