-- A Domineering position hotter than 2
SELECT position, value, temperature FROM hot_board
