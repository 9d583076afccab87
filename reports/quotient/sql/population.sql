-- The essay's population and universe
-- Strips of 2 to 5 squares with a toad and a frog, reduced to canonical forms. The universe is nought, each form, and each unordered pair of forms.
SELECT
    jump,
    SUM(positions) AS strips,
    COUNT(*) AS forms,
    MAX(addends) AS universe,
    MAX(distinct_addends) AS distinct_trees,
    COUNT(DISTINCT misere_outcome) AS classes_alone,
    COUNT(DISTINCT class) AS classes,
    COUNT(DISTINCT signature) AS signatures
FROM forms
GROUP BY jump
ORDER BY jump DESC
