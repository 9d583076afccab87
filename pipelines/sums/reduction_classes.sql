-- The reduced forms of day 3, largest class first
SELECT reduced, COUNT(*) AS games FROM games GROUP BY reduced ORDER BY games DESC, CAST(reduced AS VARCHAR)
