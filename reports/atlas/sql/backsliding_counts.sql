-- Backsliding Toads and Frogs: kinds and distinct values by length
-- A value is a pair of sides. A strip is drawn if nobody can force a win, whoever starts.
WITH histogram AS (
    SELECT size, kind, onside, offside, COUNT(*) AS n, COUNT(*) FILTER (WHERE outcome = 'DD') AS drawn
    FROM backsliding_strips
    GROUP BY size, kind, onside, offside
)
SELECT
    size,
    SUM(n) AS strips,
    SUM(drawn) AS drawn,
    SUM(CASE WHEN kind = 'loop_free' THEN n ELSE 0 END) AS loop_free,
    SUM(CASE WHEN kind = 'stopper' THEN n ELSE 0 END) AS stoppers,
    SUM(CASE WHEN kind = 'sided' THEN n ELSE 0 END) AS sided,
    SUM(CASE WHEN kind = 'unresolved' THEN n ELSE 0 END) AS unresolved,
    COUNT(*) FILTER (WHERE kind <> 'unresolved') AS distinct_values
FROM histogram
GROUP BY size
ORDER BY size
