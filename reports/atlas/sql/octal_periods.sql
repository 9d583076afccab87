-- Octal games of two digits: the periods that are proved
-- By the Guy–Smith theorem, from the heaps up to `proved_at`.
SELECT rule, period, periodic_from, proved_at, largest_nim_value FROM octal_games WHERE period IS NOT NULL ORDER BY rule
