-- The smallest sets found for trees and longer strips
WITH steps AS (
    SELECT 'forms' AS games, 5 AS squares, jump, method, step, addend, classes, proved_minimal FROM forms_separation
    UNION ALL
    SELECT 'trees' AS games, 5 AS squares, jump, method, step, addend, classes, proved_minimal FROM trees_separation
    UNION ALL
    SELECT 'forms' AS games, 6 AS squares, jump, method, step, addend, classes, proved_minimal FROM forms_6_separation
    UNION ALL
    SELECT 'trees' AS games, 6 AS squares, jump, method, step, addend, classes, proved_minimal FROM trees_6_separation
    UNION ALL
    SELECT 'forms' AS games, 7 AS squares, jump, method, step, addend, classes, proved_minimal FROM forms_7_separation
    UNION ALL
    SELECT 'trees' AS games, 7 AS squares, jump, method, step, addend, classes, proved_minimal FROM trees_7_separation
)
SELECT games, squares, jump, step, addend, classes, proved_minimal
FROM steps
WHERE method = 'search' AND (games = 'trees' OR squares > 5)
ORDER BY squares, games, jump DESC, step
