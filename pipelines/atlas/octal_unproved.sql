-- Octal games of two digits: those with no period so far
-- The heaps up to `size` prove none. Larger heaps may.
SELECT rule, size, largest_nim_value FROM octal_games WHERE period IS NULL ORDER BY rule
