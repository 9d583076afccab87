-- The forms that hold two misère outcomes
-- Every strip that has one of those forms. Each is small enough to play out by hand.
WITH outcomes AS (
    SELECT jump, value, COUNT(DISTINCT misere_outcome) AS outcomes FROM strips GROUP BY jump, value
)
SELECT strips.jump, strips.value, strips.position, strips.misere_outcome
FROM strips
JOIN outcomes ON outcomes.jump = strips.jump AND outcomes.value = strips.value
WHERE outcomes.outcomes > 1
ORDER BY strips.jump DESC, CAST(strips.value AS VARCHAR), strips.size, strips.ordinal
