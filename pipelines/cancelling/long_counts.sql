-- Cancelling rows from -2, 1, 3, past twenty coins
-- These are counted without listing the rows.
SELECT size, total, cancelling FROM long_counts ORDER BY size
