-- One game cooled by 1/2, and heated by 1
SELECT position, cooled, heated FROM cooling
