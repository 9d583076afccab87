-- The classes of single followers, proved
-- Each strip's followers, the empty game included, are classed by every sum in its closure, and the counts are added up over the strips. `at_least` counts those that are told apart, and `at_most` those that are left when proved equalities are used. A strip is unsettled if its two counts differ.
WITH counted AS (
    SELECT jump, position, COUNT(*) AS trees, COUNT(DISTINCT told_apart) AS at_least, COUNT(DISTINCT proved_equal) AS at_most
    FROM own_followers
    GROUP BY jump, position
)
SELECT
    jump,
    COUNT(*) AS strips,
    SUM(trees) AS trees,
    SUM(at_least) AS at_least,
    SUM(at_most) AS at_most,
    COUNT(*) FILTER (WHERE at_most < trees) AS strips_identifying,
    COUNT(*) FILTER (WHERE at_least < at_most OR at_least = 0) AS unsettled
FROM counted
GROUP BY jump
ORDER BY jump DESC
