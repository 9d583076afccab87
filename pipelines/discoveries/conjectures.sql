-- The checked conjectures
-- Each was guessed from some positions of its domain, and then checked on the larger ones. A period may be given residue by residue too.
WITH guesses AS (
    SELECT 'toads-and-frogs' AS ruleset, 'T^n .^k F^b' AS family, fixed, formula, domain, fitted, tested, checked, survives FROM toads_ahead
    UNION ALL SELECT 'toads-and-frogs', 'T^a .^n F', fixed, formula, domain, fitted, tested, checked, survives FROM toads_apart
    UNION ALL SELECT 'toads-and-frogs', 'T^n . T^k . F', fixed, formula, domain, fitted, tested, checked, survives FROM toads_split
    UNION ALL SELECT 'toads-and-frogs', 'T^n F .^k T F', fixed, formula, domain, fitted, tested, checked, survives FROM toads_passed
    UNION ALL SELECT 'clobber', 'o^k x^n o^j', fixed, formula, domain, fitted, tested, checked, survives FROM clobber_runs
    UNION ALL SELECT 'clobber', 'x^k o x^n', fixed, formula, domain, fitted, tested, checked, survives FROM clobber_lone
    UNION ALL SELECT 'toppling-dominoes', 'x^n o^k x^j', fixed, formula, domain, fitted, tested, checked, survives FROM toppling_runs
    UNION ALL SELECT 'toppling-dominoes', '(xo)^n x^k', fixed, formula, domain, fitted, tested, checked, survives FROM toppling_pairs
    UNION ALL SELECT 'toppling-dominoes', 'x^n g^k o', fixed, formula, domain, fitted, tested, checked, survives FROM toppling_green
    UNION ALL SELECT 'push', '.^n x .^k o', fixed, formula, domain, fitted, tested, checked, survives FROM push
    UNION ALL SELECT 'shove', '.^n x^k . o', fixed, formula, domain, fitted, tested, checked, survives FROM shove
    UNION ALL SELECT 'cutcake', 'k x n', fixed, formula, domain, fitted, tested, checked, survives FROM cutcake
    UNION ALL SELECT 'maundy-cake', 'k x n', fixed, formula, domain, fitted, tested, checked, survives FROM maundy_cake
    UNION ALL SELECT 'hackenbush', 'B^k R^n B G^j', fixed, formula, domain, fitted, tested, checked, survives FROM hackenbush
    UNION ALL SELECT 'domineering', '2 x n', fixed, formula, domain, fitted, tested, checked, survives FROM domineering
    UNION ALL SELECT 'cram', '2 x n', fixed, formula, domain, fitted, tested, checked, survives FROM cram
    UNION ALL SELECT 'konane', '. (xo)^n x^k .', fixed, formula, domain, fitted, tested, checked, survives FROM konane
    UNION ALL SELECT 'amazons', '.^k x .^n o .^j', fixed, formula, domain, fitted, tested, checked, survives FROM amazons
    UNION ALL SELECT 'snort', 'star(n)', fixed, formula, domain, fitted, tested, checked, survives FROM snort_stars
    UNION ALL SELECT 'snort', 'complete_bipartite(k, n)', fixed, formula, domain, fitted, tested, checked, survives FROM snort_bipartite
    UNION ALL SELECT 'col', 'path(n)', fixed, formula, domain, fitted, tested, checked, survives FROM col_paths
    UNION ALL SELECT 'col', 'cycle(n)', fixed, formula, domain, fitted, tested, checked, survives FROM col_cycles
    UNION ALL SELECT 'node-kayles', 'complete_bipartite(k, n)', fixed, formula, domain, fitted, tested, checked, survives FROM node_kayles
    UNION ALL SELECT 'node-kayles', 'grid(2, n)', fixed, formula, domain, fitted, tested, checked, survives FROM node_kayles_ladders
    UNION ALL SELECT 'heaps', 'n', rule, formula, domain, fitted, tested, checked, survives FROM subtraction
    UNION ALL SELECT 'heaps', 'n', rule, formula, domain, fitted, tested, checked, survives FROM partizan_subtraction
)
SELECT
    ruleset,
    family,
    fixed,
    formula,
    domain,
    fitted + tested AS guessed_from,
    checked,
    CASE
        WHEN family = 'T^n .^k F^b' AND fixed IN ('k = 2, b = 2', 'k = 2, b = 3', 'k = 3, b = 2', 'k = 3, b = 3') THEN 'Erickson, in Thanatipanonda'
        WHEN ruleset = 'snort' AND family = 'star(n)' THEN 'Huntemann and Maciosowski'
        ELSE 'not found in the sources that we read'
    END AS source
FROM guesses
WHERE survives
ORDER BY source, ruleset, family, fixed, domain, formula
