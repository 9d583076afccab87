-- How few addends tell the classes apart
-- Every set counts the empty sum. The greedy set is an upper bound. The search rules out each smaller size in turn; where it runs out of effort, the minimum is only known to lie between `at_least` and `smallest_found`.
WITH steps AS (
    SELECT 'forms' AS games, 5 AS squares, jump, method, classes, set_size, lower_bound FROM forms_separation
    UNION ALL
    SELECT 'trees' AS games, 5 AS squares, jump, method, classes, set_size, lower_bound FROM trees_separation
    UNION ALL
    SELECT 'forms' AS games, 6 AS squares, jump, method, classes, set_size, lower_bound FROM forms_6_separation
    UNION ALL
    SELECT 'trees' AS games, 6 AS squares, jump, method, classes, set_size, lower_bound FROM trees_6_separation
    UNION ALL
    SELECT 'forms' AS games, 7 AS squares, jump, method, classes, set_size, lower_bound FROM forms_7_separation
    UNION ALL
    SELECT 'trees' AS games, 7 AS squares, jump, method, classes, set_size, lower_bound FROM trees_7_separation
),
sets AS (
    SELECT
        games,
        squares,
        jump,
        MAX(classes) AS classes,
        COUNT(*) FILTER (WHERE method = 'greedy') AS greedy,
        COUNT(*) FILTER (WHERE method = 'search') AS smallest_found,
        MAX(lower_bound) AS at_least
    FROM steps
    GROUP BY games, squares, jump
)
SELECT games, squares, jump, classes, greedy, smallest_found, at_least, smallest_found = at_least AS proved_minimal
FROM sets
ORDER BY games, squares, jump DESC
