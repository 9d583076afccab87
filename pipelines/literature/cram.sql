-- Cram on empty boards
SELECT height, width, nim_value FROM cram ORDER BY height, width
