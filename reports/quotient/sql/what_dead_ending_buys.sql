-- What dead-endedness buys
-- It does not buy more merging of single positions. On trees the dead-ending rule merges a smaller share than the other does, both in the essay's kind of universe and in each strip's own company.
--
-- It does buy an exact answer. Modulo all games no two of its trees are equal; modulo dead-ending games some are, and they are just the ones that sums of two leave together. With the jump, most of what sums of two leave together is split by some other game.
--
-- And alone it buys small quotients. In a strip's own company, at the largest bounds searched, the classes have stopped growing for far more strips without the jump, and the largest quotient is far smaller. That is evidence from a bounded search, and the pair cannot say how much of it is due to the rule's having fewer trees.
WITH own_company AS (
    SELECT jump, SUM(trees) AS own_trees, SUM(classes) AS own_classes
    FROM poor
    WHERE sum_parts = 1 AND context_parts = 3
    GROUP BY jump
),
own_sums AS (
    SELECT jump, COUNT(*) FILTER (WHERE stable) AS strips_stable_alone, MAX(classes) AS most_classes_alone
    FROM poor
    WHERE sum_parts = 3 AND context_parts = 4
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
    CASE WHEN outside = 0 THEN dead_ending_classes END AS modulo_dead_ending,
    strips_stable_alone,
    most_classes_alone
FROM shared_company
JOIN own_company ON own_company.jump = shared_company.jump
JOIN own_sums ON own_sums.jump = shared_company.jump
ORDER BY shared_company.jump DESC
