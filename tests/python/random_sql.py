"""Seeded random queries in the documented dialect, over the table `texts`."""

import random

RUNNING = "ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW"

# Each kind of term: its columns, its constants, and the ways to build it from other terms.
TERMS = {
    "int": (
        ["size", "ordinal", "ups_low", "ups_high", "group_order"],
        ["0", "1", "2", "-3", "17", "1_000", "NULL"],
        "{int} + {int};{int} - {int};{int} * {int};{int} % 3;{int} // -2;-({int});ABS({int});SIGN({int});"
        "LENGTH({text});NULLIF({int}, {int});COALESCE({int}, {int});GREATEST({int}, {int});LEAST({int}, {int});"
        "CASE WHEN {flag} THEN {int} END;CASE {int} WHEN 1 THEN {int} ELSE {int} END;IF({flag}, {int}, {int});"
        "CAST({flag} AS INTEGER);STRPOS({text}, '*');STRPOS({text}, '|0');IFNULL({int}, 7);"
        "CAST({real} AS INT);TRY_CAST({text} AS INT);TRY_CAST({int} * 50 AS TINYINT);ROUND({int} * 5, -1);SIGN({real});"
        "CASE WHEN size = 0 THEN -1 ELSE {int} // size END;{int} % NULLIF(birthday, 0);CAST({decimal} AS BIGINT)",
    ),
    "real": (
        ["mean", "temperature", "left_stop"],
        ["0.5", "-1.25"],
        "{int} / 4;{real} + {int};{real} * {real};FLOOR({real});CEIL({real});ABS({real});POWER({int} % 5, 2);"
        "SQRT(ABS({real}));CAST({int} AS DOUBLE);COALESCE({int}, {real});CASE WHEN {flag} THEN {real} ELSE {int} END;"
        "ROUND({real});ROUND({real}, 1);ROUND({real} / 10, 2);{real} // 2;{real} % 0.75;CAST({real} AS FLOAT) / 3;"
        "{decimal} * {real};{decimal} / 3;TRY_CAST({text} AS DOUBLE);LOG10(POWER(10, size));LOG2(ABS({real}) + 1);"
        "GREATEST({real}, {decimal})",
    ),
    "decimal": (
        ["(size * 0.25)", "(ups_low + 0.5)", "CAST(mean AS DECIMAL(9,2))"],
        ["0.1", "-6.25", "2.5", "100.0"],
        "{decimal} + {decimal};{decimal} * {int};{decimal} - {int};{decimal} % 0.7;ROUND({decimal});"
        "ROUND({decimal}, 1);FLOOR({decimal});CEIL({decimal});ABS({decimal});COALESCE({int}, {decimal});"
        "TRY_CAST({real} AS DECIMAL(3,1));TRY_CAST({text} AS DECIMAL)",
    ),
    # These may be infinite or NaN.
    "wild": (
        ["(left_stop / right_stop)", "SQRT(temperature)", "LN(size)"],
        ["(1 / 0)", "(0 / 0)"],
        "{real} / {real};{int} / {int};SQRT({real});LN({real});EXP({real});{real} % mean;POWER({real}, {real});"
        "LEAST({wild}, {real});GREATEST({wild}, {wild});ROUND({wild}, 2)",
    ),
    "text": (
        ["value", "outcome", "atomic_weight", "reduced"],
        ["'N'", "'0'", "'*'"],
        "{text} || {text};CONCAT({text}, {text});LOWER({text});UPPER({text});REVERSE({text});LEFT({text}, 2);"
        "RIGHT({text}, 3);SUBSTR({text}, 2);SUBSTR({text}, 2, 3);SUBSTR(value, size + 1);REPLACE({text}, '*', '.');"
        "CAST({int} AS VARCHAR);SPLIT_PART({text}, '|', 2);TRIM({text});NULLIF({text}, {text});"
        "SUBSTR({text}, size - 4);SUBSTR({text}, size - 3, ordinal % 5 - 2);LEFT({text}, size - 2);"
        "RIGHT({text}, 1 - size);SPLIT_PART({text}, ',', size - 3);CAST({real} AS VARCHAR);{decimal} || '%';"
        "CONCAT({flag}, {int});TRIM(LEADING '-' FROM {text})",
    ),
    "flag": (
        ["all_small", "is_number", "symmetric_form", "(ups_low < 0)"],
        ["TRUE", "FALSE"],
        "{int} < {int};{int} = {real};{real} >= {int};{text} = {text};{text} < {text};{int} <> {int};{flag} = {flag};"
        "{flag} AND {flag};{flag} OR {flag};NOT {flag};{flag} OR {int};{int} IS NULL;{text} IS NOT NULL;{flag} IS TRUE;"
        "{flag} IS NOT TRUE;{flag} IS FALSE;{flag} IS NOT FALSE;{int} IS DISTINCT FROM {int};{int} IN (1, 1.5, {int});"
        "{int} NOT IN (0, {int});{int} BETWEEN {int} AND {int};{int} NOT BETWEEN {int} AND {real};{text} LIKE '%*_';"
        "{text} NOT LIKE '^%';{text} ILIKE 'n';STARTS_WITH({text}, '*');ENDS_WITH({text}, '*');"
        "{wild} > {real};{wild} = {wild};{decimal} = {real};{decimal} < {int};{text} LIKE '%|%_}}'",
    ),
}
TERMS["aggregate"] = (
    ["COUNT(*)"],
    ["SUM(1)", "COUNT(1)"],
    "COUNT({any});COUNT(DISTINCT {any});SUM({int});SUM({real});MIN({int});MAX({real});AVG({int});MEDIAN({real});"
    "STDDEV({real});VARIANCE({real});COUNT(*) FILTER (WHERE {flag});SUM({int}) FILTER (WHERE {flag});"
    "COUNT(DISTINCT {any}) FILTER (WHERE {flag});LENGTH(MAX({text}));{aggregate} - {aggregate};"
    "SUM({decimal});MEDIAN({decimal});MEDIAN({int});SUM(DISTINCT {int});AVG({decimal});MAX({wild});MIN({wild});"
    "COUNT(DISTINCT {wild});ROUND(100.0 * COUNT({any}) / COUNT(*), 1);SUM({flag})",
)
TERMS["window"] = (
    ["COUNT(*) OVER ()", "SUM(ups_low) OVER ()"],
    ["COUNT(*) OVER (PARTITION BY ups_low)"],
    "ROW_NUMBER() OVER ({order});LAG(ups_low) OVER ({order});LEAD(value, 2) OVER (PARTITION BY {any} {order});"
    f"SUM(ups_low) OVER ({{order}} {RUNNING});MAX(ups_high) OVER (PARTITION BY {{any}} {{order}} {RUNNING});"
    f"COUNT(ups_low) OVER ({{order}} {RUNNING});COUNT(*) OVER ({{order}} {RUNNING});"
    "AVG(mean) OVER (PARTITION BY {any});MIN(value) OVER (PARTITION BY {any}, {any})",
)
TERMS["order"] = (
    ["ORDER BY ups_low, value", "ORDER BY ups_low DESC, value DESC"],
    ["ORDER BY ups_low DESC NULLS FIRST, value DESC"],
    "ORDER BY ups_low + {int}, value;ORDER BY ups_low NULLS FIRST, value",
)

# Each has one right answer: where it has ORDER BY, that order is total.
QUERIES = [
    "SELECT {any} AS a, {any} AS b, {any} AS c, {any} AS d FROM texts",
    "SELECT {wild} AS a, {decimal} AS b, value FROM texts ORDER BY a DESC, b NULLS FIRST, value LIMIT 900",
    "SELECT DISTINCT {any} AS a FROM texts WHERE {flag} ORDER BY a DESC",
    "SELECT {int} AS size, value FROM texts ORDER BY texts.size - {int} DESC, value LIMIT 9 OFFSET 2",
    "SELECT {aggregate} AS a, {aggregate} AS b, 5 AS c FROM texts WHERE {flag}",
    "SELECT {any} AS k, {aggregate} AS a, {aggregate} AS b FROM texts GROUP BY k",
    "SELECT size, {any} AS k, size * COUNT(*) AS n FROM texts GROUP BY 1, 2 HAVING size > 1 OR n < {aggregate}",
    "SELECT outcome, {aggregate} AS a, SUM(COUNT(*)) OVER () AS n FROM texts GROUP BY ALL",
    "SELECT outcome FROM texts WHERE {flag} GROUP BY outcome ORDER BY COUNT({any}) DESC, outcome",
    "SELECT {window} AS w FROM texts",
    "SELECT value, {window} AS v, {window} AS w FROM texts WHERE {flag}",
    "SELECT a FROM (WITH texts AS (SELECT * FROM texts WHERE {flag}) SELECT {aggregate} AS a FROM texts)",
    "SELECT value FROM texts WHERE size - {int} IN (SELECT {int} FROM texts WHERE {flag})",
    "SELECT value FROM texts WHERE {flag} AND ups_low + {int} NOT IN (SELECT {int} FROM texts WHERE {flag})",
    "SELECT {int} AS a, {text} AS b FROM texts {set} SELECT {int} AS b, {text} AS a FROM texts WHERE {flag}",
    "WITH t AS (SELECT value, {int} AS k FROM texts WHERE {flag}), u AS (SELECT DISTINCT {int} AS k FROM texts) "
    "SELECT t.k AS a, u.k AS b, COUNT(t.value) AS n FROM t {join} JOIN u ON t.k = u.k GROUP BY t.k, u.k",
    "WITH t AS (SELECT {int} AS k, {flag} AS f FROM texts) "
    "SELECT value FROM texts AS g WHERE {exists} (SELECT 1 FROM t WHERE t.k = g.ups_low AND t.f)",
]
WORDS = {
    "set": ["UNION", "UNION ALL", "INTERSECT", "EXCEPT"],
    "join": ["INNER", "LEFT", "RIGHT", "FULL"],
    "exists": ["EXISTS", "NOT EXISTS"],
}


class Terms:
    """A mapping for `str.format_map` that makes up a new term at each look-up."""

    def __init__(self, rng, depth):
        self.rng, self.depth = rng, depth

    def __getitem__(self, kind):
        if kind in WORDS:
            return self.rng.choice(WORDS[kind])
        kind = self.rng.choice(["int", "real", "decimal", "text", "flag"]) if kind == "any" else kind
        columns, constants, forms = TERMS[kind]
        if self.depth == 0 or self.rng.random() < 0.2:
            return self.rng.choice(constants if self.rng.random() < 0.25 else columns)
        term = self.rng.choice(forms.split(";")).format_map(Terms(self.rng, self.depth - 1))
        return term if kind == "order" else f"({term})"


def query(seed):
    return QUERIES[seed % len(QUERIES)].format_map(Terms(random.Random(seed), 2))
