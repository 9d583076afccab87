-- Turn the board through a right angle
-- The empty 2×4 Domineering board, the same board turned, and their sum.
SELECT flat.value AS flat_value, flat.outcome AS flat_outcome, flat.temperature AS flat_temperature, turned.value AS turned_value, total.value AS sum_value
FROM turned_boards AS total
JOIN boards AS flat ON flat.position = total.g
JOIN boards AS turned ON turned.position = total.h
