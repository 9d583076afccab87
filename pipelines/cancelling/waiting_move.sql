-- A waiting move tells a cancelling pair from 0
-- The sum of two games is the row `1 1` beside its negative. `<0|^0>` gives Left one move that does nothing.
SELECT position, left_score, right_score, dicot, guaranteed FROM waiting ORDER BY size
