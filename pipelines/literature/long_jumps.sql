-- Toads and Frogs with jumps over two
SELECT position, value FROM long_jumps
