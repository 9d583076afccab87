-- What became of each family
-- A family is explained if some formula was guessed for it, and all of them survived the longer range. It is refuted if one did not.
WITH guesses AS (
    SELECT 'toads-and-frogs' AS ruleset, 'T^n .^k F^b' AS family, fixed, survives FROM toads_ahead
    UNION ALL SELECT 'toads-and-frogs', 'T^a .^n F', fixed, survives FROM toads_apart
    UNION ALL SELECT 'toads-and-frogs', 'T^n . T^k . F', fixed, survives FROM toads_split
    UNION ALL SELECT 'toads-and-frogs', 'T^n F .^k T F', fixed, survives FROM toads_passed
    UNION ALL SELECT 'clobber', 'o^k x^n o^j', fixed, survives FROM clobber_runs
    UNION ALL SELECT 'clobber', 'x^k o x^n', fixed, survives FROM clobber_lone
    UNION ALL SELECT 'toppling-dominoes', 'x^n o^k x^j', fixed, survives FROM toppling_runs
    UNION ALL SELECT 'toppling-dominoes', '(xo)^n x^k', fixed, survives FROM toppling_pairs
    UNION ALL SELECT 'toppling-dominoes', 'x^n g^k o', fixed, survives FROM toppling_green
    UNION ALL SELECT 'push', '.^n x .^k o', fixed, survives FROM push
    UNION ALL SELECT 'shove', '.^n x^k . o', fixed, survives FROM shove
    UNION ALL SELECT 'cutcake', 'k x n', fixed, survives FROM cutcake
    UNION ALL SELECT 'maundy-cake', 'k x n', fixed, survives FROM maundy_cake
    UNION ALL SELECT 'hackenbush', 'B^k R^n B G^j', fixed, survives FROM hackenbush
    UNION ALL SELECT 'domineering', '2 x n', fixed, survives FROM domineering
    UNION ALL SELECT 'cram', '2 x n', fixed, survives FROM cram
    UNION ALL SELECT 'konane', '. (xo)^n x^k .', fixed, survives FROM konane
    UNION ALL SELECT 'amazons', '.^k x .^n o .^j', fixed, survives FROM amazons
    UNION ALL SELECT 'snort', 'star(n)', fixed, survives FROM snort_stars
    UNION ALL SELECT 'snort', 'complete_bipartite(k, n)', fixed, survives FROM snort_bipartite
    UNION ALL SELECT 'col', 'path(n)', fixed, survives FROM col_paths
    UNION ALL SELECT 'col', 'cycle(n)', fixed, survives FROM col_cycles
    UNION ALL SELECT 'node-kayles', 'complete_bipartite(k, n)', fixed, survives FROM node_kayles
    UNION ALL SELECT 'node-kayles', 'grid(2, n)', fixed, survives FROM node_kayles_ladders
    UNION ALL SELECT 'heaps', 'n', rule, survives FROM subtraction
    UNION ALL SELECT 'heaps', 'n', rule, survives FROM partizan_subtraction
),
families AS (
    SELECT ruleset, COUNT(survives) AS guessed, COUNT(*) FILTER (WHERE NOT survives) AS failed
    FROM guesses
    GROUP BY ruleset, family, fixed
),
with_total AS (
    SELECT ruleset, guessed, failed FROM families
    UNION ALL SELECT 'all', guessed, failed FROM families
)
SELECT
    ruleset,
    COUNT(*) AS families,
    COUNT(*) FILTER (WHERE guessed > 0 AND failed = 0) AS explained,
    COUNT(*) FILTER (WHERE failed > 0) AS refuted,
    COUNT(*) FILTER (WHERE guessed = 0) AS nothing_guessed
FROM with_total
GROUP BY ruleset
ORDER BY ruleset
