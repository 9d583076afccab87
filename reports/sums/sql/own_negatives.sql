-- The values that are their own negatives
SELECT
    COUNT(*) AS games,
    COUNT(*) FILTER (WHERE value = negative) AS self_negative,
    COUNT(*) FILTER (WHERE value = negative AND is_nimber) AS nimbers,
    COUNT(*) FILTER (WHERE (value = negative) = symmetric_form) AS form_agrees
FROM games
