-- Erickson's formulas for Toads and Frogs
-- Each strip's value is compared with the formula's.
WITH strips_and_guesses AS (
    SELECT 'T^a .^2 F^b' AS family, a, value, guess FROM two_gaps
    UNION ALL
    SELECT 'T^a .^3 F^2' AS family, a, value, guess FROM three_gaps_two_frogs
    UNION ALL
    SELECT 'T^a .^3 F^3' AS family, a, value, guess FROM three_gaps_three_frogs
)
SELECT family, MAX(a) AS greatest_a, COUNT(*) AS strips, COUNT(*) FILTER (WHERE value = guess) AS agree
FROM strips_and_guesses
GROUP BY family
ORDER BY family
