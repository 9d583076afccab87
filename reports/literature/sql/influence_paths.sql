-- Influence on alternating paths
-- The first vertex is Left's.
SELECT size AS vertices, left_score, right_score, milnor FROM influence_paths ORDER BY size
