-- What dead-endedness buys
-- It does not buy a quotient that identifies more. On trees the dead-ending rule merges a smaller share than the other does, both in the essay's universe and in each strip's own, so the essay's answer stands although its method could not have shown it.
--
-- It does buy an exact answer. Modulo all games no two of its trees are equal; modulo dead-ending games some are, and to five squares those are just the ones that sums of two leave together. So its quotient is proved, while with the jump the bounded count and the exact one stay apart. Its quotients are also smaller outright, but that goes with having fewer trees.
WITH own_company AS (
    SELECT jump, SUM(trees) AS own_trees, SUM(classes) AS own_classes
    FROM poor
    WHERE sum_parts = 1 AND context_parts = 3
    GROUP BY jump
),
shared_company AS (
    SELECT
        jump,
        COUNT(*) AS trees,
        COUNT(DISTINCT class) AS classes,
        COUNT(DISTINCT class_all) AS modulo_all,
        MAX(class_dead_ending) + 1 AS dead_ending_classes,
        COUNT(*) FILTER (WHERE NOT dead_ending) AS outside
    FROM trees
    GROUP BY jump
)
SELECT
    shared_company.jump,
    trees,
    classes,
    ROUND(CAST(100 * (trees - classes) AS DOUBLE) / trees, 1) AS per_cent_merged,
    ROUND(CAST(100 * (own_trees - own_classes) AS DOUBLE) / own_trees, 1) AS per_cent_merged_alone,
    modulo_all,
    CASE WHEN outside = 0 THEN dead_ending_classes END AS modulo_dead_ending
FROM shared_company
JOIN own_company ON own_company.jump = shared_company.jump
ORDER BY shared_company.jump DESC
