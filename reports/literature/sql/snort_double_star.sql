-- Snort on two adjacent centres with three leaves each
SELECT position, value, temperature FROM double_star
