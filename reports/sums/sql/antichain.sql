-- A largest antichain of day 3
SELECT value FROM antichains WHERE up_to = 3 AND in_antichain ORDER BY CAST(value AS VARCHAR)
