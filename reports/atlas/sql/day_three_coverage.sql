-- How many values of day 3 occur
WITH found AS (
    SELECT DISTINCT CASE WHEN jump THEN 'strips with the jump' ELSE 'strips without the jump' END AS population, value
    FROM (SELECT jump, value FROM strips GROUP BY jump, value) AS strip_values
    UNION ALL
    SELECT 'boards' AS population, value FROM (SELECT value FROM boards GROUP BY value) AS board_values
)
SELECT population, COUNT(*) AS distinct_values, COUNT(day_three.birthday) AS born_by_day_three
FROM found
LEFT JOIN day_three ON day_three.value = found.value
GROUP BY population
ORDER BY population
