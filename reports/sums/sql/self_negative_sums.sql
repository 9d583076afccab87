-- Sums of those values
-- Every ordered pair of the self-negative values born by day 3.
SELECT COUNT(*) AS sums, COUNT(*) FILTER (WHERE self_negative) AS self_negative
FROM self_negative_sums
