-- The essay's forms, addend by addend
-- `tie_low` and `tie_high` span every way to break greedy's ties, and `most_possible` is the best that any addends can do. The rows of `search` are a smallest separating set.
SELECT jump, method, step, addend, classes, tie_low, tie_high, most_possible
FROM forms_separation
ORDER BY jump DESC, method, step
