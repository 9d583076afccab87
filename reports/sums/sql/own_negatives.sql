-- The values that are their own negatives
-- The last column sets the symmetry of the canonical form against adding the value to itself, which gives 0 exactly when it is its own negative.
SELECT
    COUNT(*) AS games,
    COUNT(*) FILTER (WHERE value = negative) AS self_negative,
    COUNT(*) FILTER (WHERE value = negative AND is_nimber) AS nimbers,
    COUNT(*) FILTER (WHERE (doubled = '0') = symmetric_form) AS form_agrees
FROM games
