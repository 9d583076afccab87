-- Grundy's game
SELECT n AS heap, nim_value FROM grundy_heaps ORDER BY heap
