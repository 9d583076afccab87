-- Where the essay's patterns end
-- Within its range, the first two sets have no even row that cancels while scoring something alone, and 1, 2, 3 has no odd row that cancels. These are the shortest rows that do.
SELECT coins, size, position, score, signature
FROM longer_rows
WHERE cancels
  AND ((coins = '-2,1,3' AND size = 8 AND score <> 0) OR (coins = '1,2,3' AND (size = 9 OR score <> 0)))
ORDER BY coins, size, ordinal
