-- What a number does to a fight
-- Each value born by day 3, plus each quarter from −3 to 3. The interval rule says that the sum is confused with 0 exactly when the number lies strictly between the negated stops.
WITH moved AS (
    SELECT
        g_is_number,
        temperature = g_temperature AS same_temperature,
        left_stop = g_left_stop + shift AND right_stop = g_right_stop + shift AS stops_shift,
        (outcome = 'N') = (shift + g_left_stop > 0 AND shift + g_right_stop < 0) AS rule_holds,
        shift + g_left_stop = 0 OR shift + g_right_stop = 0 AS at_endpoint
    FROM translations
)
SELECT
    COUNT(*) AS cases,
    COUNT(*) FILTER (WHERE NOT stops_shift) AS stops_wrong,
    COUNT(*) FILTER (WHERE NOT g_is_number) AS non_numbers,
    COUNT(*) FILTER (WHERE NOT g_is_number AND NOT same_temperature) AS temperature_changes,
    COUNT(*) FILTER (WHERE NOT rule_holds) AS rule_fails,
    COUNT(*) FILTER (WHERE NOT rule_holds AND NOT at_endpoint) AS rule_fails_elsewhere
FROM moved
