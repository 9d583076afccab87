-- The greedy curves
-- At each step greedy takes the first addend that leaves the most classes.
WITH steps AS (
    SELECT 'forms' AS games, 5 AS squares, jump, method, step, classes FROM forms_separation
    UNION ALL
    SELECT 'trees' AS games, 5 AS squares, jump, method, step, classes FROM trees_separation
    UNION ALL
    SELECT 'forms' AS games, 6 AS squares, jump, method, step, classes FROM forms_6_separation
    UNION ALL
    SELECT 'trees' AS games, 6 AS squares, jump, method, step, classes FROM trees_6_separation
    UNION ALL
    SELECT 'forms' AS games, 7 AS squares, jump, method, step, classes FROM forms_7_separation
    UNION ALL
    SELECT 'trees' AS games, 7 AS squares, jump, method, step, classes FROM trees_7_separation
)
SELECT
    games || ' to ' || CAST(squares AS VARCHAR) || ' squares' AS population,
    CASE WHEN jump THEN 'with the jump' ELSE 'without the jump' END AS rule,
    step AS addends,
    classes
FROM steps
WHERE method = 'greedy'
ORDER BY population, rule, addends
