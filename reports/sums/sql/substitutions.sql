-- When the nested sum only sees the value
-- On each value born by day 2 as the base, a heap of 0 to 8 in Kayles or in the subtraction game {1,2,3} is the branch. It is then replaced by the Nim heap of its Grundy value.
SELECT COUNT(*) AS cases, COUNT(*) FILTER (WHERE with_branch <> with_value) AS sum_changes
FROM substitutions
