-- The regions of temperature 2 or more
SELECT size AS cells, position, value, temperature FROM regions WHERE temperature >= 2 ORDER BY size, ordinal
