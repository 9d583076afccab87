-- Periods of six octal games
-- Each is proved, by the Guy–Smith theorem, from the heaps up to `proved_at`.
SELECT rule, period, periodic_from, proved_at FROM periods ORDER BY rule
