-- What dead-endedness buys
-- It does not buy more merging of single positions. On trees the dead-ending rule merges a smaller share than the other does, both in the essay's kind of universe and in each strip's own company.
--
-- It does buy an exact answer. Modulo all games no two of its trees are equal; modulo dead-ending games some are, and they are just the ones that sums of two leave together. With the jump, most of what sums of two leave together is split by some other game.
--
-- It does not buy a finite quotient of a strip's own closure: `infinite_alone` is not 0 under either rule. Without the jump the infinite quotients are fewer, and nearly all are just the integers. The pair cannot say how much of that is due to the rule's having fewer trees. `strips_stable_alone` and `most_classes_alone` come from the bounded search, and the second is only a slice of an infinite quotient.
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
proved AS (
    SELECT jump, COUNT(*) FILTER (WHERE verdict = 'infinite') AS infinite_alone, COUNT(*) FILTER (WHERE presentation = 'Z') AS integers_alone
    FROM own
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
    most_classes_alone,
    infinite_alone,
    integers_alone
FROM shared_company
JOIN own_company ON own_company.jump = shared_company.jump
JOIN own_sums ON own_sums.jump = shared_company.jump
JOIN proved ON proved.jump = shared_company.jump
ORDER BY shared_company.jump DESC
