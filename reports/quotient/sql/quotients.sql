-- Forms and trees, to seven squares
-- `classes` is over the population's own sums of at most two, and is a lower bound for any larger universe. The last two columns are exact; the one for dead-ending games is given only where every member is dead-ending.
WITH members AS (
    SELECT 'forms' AS games, 5 AS squares, jump, addends, class, class_all, class_dead_ending FROM forms
    UNION ALL
    SELECT 'trees' AS games, 5 AS squares, jump, addends, class, class_all, class_dead_ending FROM trees
    UNION ALL
    SELECT 'forms' AS games, 6 AS squares, jump, addends, class, class_all, class_dead_ending FROM forms_6
    UNION ALL
    SELECT 'trees' AS games, 6 AS squares, jump, addends, class, class_all, class_dead_ending FROM trees_6
    UNION ALL
    SELECT 'forms' AS games, 7 AS squares, jump, addends, class, class_all, class_dead_ending FROM forms_7
    UNION ALL
    SELECT 'trees' AS games, 7 AS squares, jump, addends, class, class_all, class_dead_ending FROM trees_7
),
counted AS (
    SELECT
        games,
        squares,
        jump,
        COUNT(*) AS members,
        MAX(addends) AS universe,
        COUNT(DISTINCT class) AS classes,
        COUNT(DISTINCT class_all) AS modulo_all,
        MAX(class_dead_ending) + 1 AS dead_ending_classes,
        COUNT(*) FILTER (WHERE class_dead_ending IS NULL) AS outside
    FROM members
    GROUP BY games, squares, jump
)
SELECT games, squares, jump, members, universe, classes, modulo_all, CASE WHEN outside = 0 THEN dead_ending_classes END AS modulo_dead_ending
FROM counted
ORDER BY games, squares, jump DESC
