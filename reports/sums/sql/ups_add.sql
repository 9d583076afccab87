-- When the ups add
-- Each unordered pair of all-small values born by day 3: the bracket of the sum against the sum of the brackets. A part is pinned if its bracket is a single multiple of up.
WITH compared AS (
    SELECT
        CASE WHEN g_low = g_high OR h_low = h_high THEN 'a part is pinned' ELSE 'neither is pinned' END AS kind,
        sum_low - g_low - h_low AS raised,
        g_high + h_high - sum_high AS lowered
    FROM brackets
),
with_total AS (
    SELECT kind, raised, lowered FROM compared
    UNION ALL
    SELECT 'all' AS kind, raised, lowered FROM compared
)
SELECT
    kind,
    COUNT(*) AS pairs,
    COUNT(*) FILTER (WHERE raised = 0 AND lowered = 0) AS exact,
    COUNT(*) FILTER (WHERE raised >= 0 AND lowered >= 0 AND raised + lowered > 0) AS narrower,
    COUNT(*) FILTER (WHERE raised < 0 OR lowered < 0) AS wider
FROM with_total
GROUP BY kind
ORDER BY kind
