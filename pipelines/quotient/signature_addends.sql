-- The addends
-- These head the columns of the figure above, in the order of a signature's letters.
SELECT CASE WHEN jump THEN 'with the jump' ELSE 'without the jump' END AS rule, addend, letter
FROM forms_addends
ORDER BY jump DESC, letter
