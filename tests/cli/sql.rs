//! The dialect, with no DuckDB installed.

use crate::support::{COINS, Folder};

#[test]
fn counts_are_exact() {
    let folder = Folder::solved(COINS);
    for (sql, answer) in [
        (
            "SELECT COUNT(*) FILTER (WHERE cancels) - COUNT(*) FROM rows",
            "-1003",
        ),
        (
            "SELECT SUM(CASE WHEN cancels THEN 2000000000 ELSE 0 END) FROM rows",
            "172000000000",
        ),
        (
            "SELECT SUM(size * 1000000000000000000) FROM rows WHERE size = 2",
            "18000000000000000000",
        ),
        (
            "SELECT DISTINCT score % 3, score // 2 FROM rows WHERE score = -5",
            "-2,-2",
        ),
        ("SELECT MIN(LENGTH(position) - 100) FROM rows", "-97"),
        (
            "SELECT COUNT(1) FROM rows WHERE size < 4 GROUP BY size ORDER BY size",
            "9\n27",
        ),
        (
            "SELECT COUNT(*) FROM rows AS a CROSS JOIN rows AS b WHERE a.size < b.size AND b.size = 3",
            "243",
        ),
        (
            "SELECT SUM(1) FROM rows WHERE size < 4 GROUP BY size ORDER BY COUNT(*) DESC",
            "27\n9",
        ),
        ("SELECT COUNT(*) FILTER (WHERE TRUE) FROM rows", "1089"),
        (
            "SELECT DISTINCT SUM(COUNT(*)) OVER (), COUNT(*) OVER () FROM rows GROUP BY size",
            "1089,5",
        ),
        (
            "SELECT COUNT(*) / POWER(3, size) FROM rows GROUP BY size HAVING size > 5",
            "1",
        ),
        (
            "WITH rows AS (SELECT * FROM rows WHERE size = 2) SELECT COUNT(*) FROM rows",
            "9",
        ),
        (
            "SELECT COUNT(*) FROM rows WHERE NULLIF(size, 2) > 3 IS NOT TRUE",
            "36",
        ),
        (
            "SELECT ROUND(6.25, 1), (18.5::double + 0.1)::int, floor(log10(1000)), 1_000_000",
            "6.3,19,3,1000000",
        ),
        (
            "SELECT 0.1 + 0.2 = 0.3, 1_000.5, TRY_CAST(300 AS TINYINT), SUBSTR('abc', -2)",
            "true,1000.5,,bc",
        ),
        (
            "SELECT SUM(12 // (size - 2)) FROM (SELECT DISTINCT size FROM rows) WHERE size <> 2",
            "25",
        ),
    ] {
        assert_eq!(folder.query(sql), answer, "{sql}");
    }
}

#[test]
fn arithmetic_that_has_no_answer_is_an_error() {
    let folder = Folder::solved(COINS);
    let huge = "100000000000000000000000000000000000000";
    for (sql, message) in [
        (
            "SELECT 1 // (size - 2) FROM rows".to_owned(),
            "division by zero",
        ),
        (
            "SELECT 1 % (size - 2) FROM rows".to_owned(),
            "division by zero",
        ),
        (
            "SELECT CAST(size AS TINYINT) + CAST(127 AS TINYINT) FROM rows".to_owned(),
            "overflow",
        ),
        (format!("SELECT size * {huge} FROM rows"), "overflow"),
        (format!("SELECT SUM({huge}) FROM rows"), "overflow"),
        (format!("SELECT SUM({huge}) OVER () FROM rows"), "overflow"),
        (
            "SELECT CAST(position AS INT) FROM rows".to_owned(),
            "to an integer",
        ),
        (
            "SELECT CAST(size * 100 AS DECIMAL(3,1)) FROM rows".to_owned(),
            "to a DECIMAL(3,1)",
        ),
    ] {
        assert_eq!(
            folder
                .run_alone(&["query", "p.toml", &sql])
                .exits(2)
                .says(message)
                .out,
            ""
        );
    }
}

#[test]
fn what_duckdb_refuses_is_refused() {
    let folder = Folder::solved(COINS);
    for sql in [
        "SELECT SUM(cancels + 1) FROM rows",
        "SELECT LEFT('abcde', 5 / 2)",
        "SELECT MIN(IF(cancels, 'yes', size)) FROM rows",
        "SELECT MAX(CASE WHEN size > 10 THEN 'big' ELSE size END) FROM rows",
        "SELECT CAST(size * 100 AS TINYINT) FROM rows",
        "SELECT 2147483647 + 1",
        "SELECT size * 9223372036854775807 FROM rows",
        "SELECT -CAST(-128 AS TINYINT)",
        "SELECT size FROM rows ORDER BY 'size'",
        "SELECT COUNT(*) FROM rows GROUP BY -1",
        "SELECT LEFT('a', 5000000000)",
    ] {
        let ran = folder.run_alone(&["query", "p.toml", sql]);
        assert_eq!(ran.exits(2).out, "", "{sql}");
    }
}

#[test]
fn a_refusal_gives_its_cause_and_says_how_to_get_duckdb() {
    let folder = Folder::solved(COINS);
    for (sql, message) in [
        (
            "SELECT SUM(score) OVER (ORDER BY size) FROM rows",
            "would be wrong",
        ),
        (
            "SELECT SUM(score) OVER (ORDER BY size ROWS 1 PRECEDING) FROM rows",
            "would be wrong",
        ),
        (
            "SELECT AVG(score) OVER (ORDER BY size ROWS UNBOUNDED PRECEDING) FROM rows",
            "would be wrong",
        ),
        (
            "SELECT COUNT(*) FROM rows AS a LEFT JOIN rows AS b ON a.score = b.score AND b.size < a.size",
            "would be wrong",
        ),
        (
            "SELECT COUNT(*) FROM rows WHERE 2 <= size <= 4",
            "2 <= size <= 4 could be read in two ways",
        ),
        (
            "SELECT COUNT(*) FROM rows WHERE cancels = size IN (2, 4)",
            "could be read in two ways",
        ),
        (
            "SELECT DISTINCT size, COUNT(*) FROM rows",
            "size must be in GROUP BY",
        ),
        (
            "SELECT sise, COUNT(*) FROM rows GROUP BY size",
            "did you mean \"size\"",
        ),
        (
            "SELECT score FROM rows AS a JOIN rows AS b USING (position)",
            "more than one column is called \"score\"",
        ),
        (
            "SELECT COUNT(*) FROM rows WHERE score = MAX(score)",
            "cannot be in WHERE",
        ),
        (
            "WITH top AS (SELECT 6 AS size) SELECT COUNT(*) FROM rows WHERE size = top.size",
            "unknown table \"top\"",
        ),
        (
            "SELECT size IN (SELECT score FROM rows) FROM rows",
            "may only be conditions of WHERE",
        ),
        (
            "SELECT size FROM rows WHERE size IN (SELECT size, score FROM rows)",
            "exactly one column",
        ),
        (
            "SELECT size FROM rows AS a WHERE EXISTS (SELECT 1 FROM rows AS b WHERE b.size > a.size)",
            "only equate",
        ),
        (
            "SELECT 1 FROM rows WHERE EXISTS (SELECT n AS size FROM (SELECT 7 AS n) WHERE n = size)",
            "its own alias",
        ),
        (
            "SELECT DISTINCT ON (size) position FROM rows",
            "DISTINCT ON is not supported",
        ),
        (
            "SELECT FIRST(position) FROM rows",
            "unknown function \"first\"",
        ),
        (
            "SELECT COUNT(b.*) FROM rows a LEFT JOIN rows b ON a.size = b.score",
            "COUNT(b.*) is not in this dialect",
        ),
        (
            "SELECT cancels IS DISTINCT FROM size IS NULL FROM rows",
            "could be read in two ways",
        ),
        ("SELECT size ISNULL FROM rows", "write IS NULL"),
        ("SELECT 1 /*! + 2 */", "a comment that starts with"),
        (
            "SELECT * EXCLUDE (a.size) FROM rows a JOIN rows b USING (size)",
            "a column of USING",
        ),
        ("SELECT 2size FROM rows", "the number 2 runs into size"),
        (
            "SELECT * FROM rows TABLESAMPLE (10 PERCENT)",
            "a sample of a table",
        ),
    ] {
        folder
            .run_alone(&["query", "p.toml", sql])
            .exits(2)
            .says(message)
            .says("pip install duckdb-cli");
    }
    for (call, lookalike) in [("log(size)", "log2"), ("count_if(cancels)", "\"count\"")] {
        let refusal = folder
            .run_alone(&["query", "p.toml", &format!("SELECT {call} FROM rows")])
            .exits(2)
            .err;
        assert!(!refusal.contains(lookalike), "{refusal}");
    }
}

#[test]
fn a_query_past_the_limits_is_refused() {
    let folder = Folder::solved(COINS);
    let nested = (0..20).fold("size".to_owned(), |inner, _| format!("NULLIF({inner}, 0)"));
    let doubled = (1..30).map(|at| {
        format!(
            ", t{at} AS (SELECT * FROM t{0} UNION SELECT * FROM t{0})",
            at - 1
        )
    });
    for (sql, message) in [
        (format!("SELECT {nested} FROM rows"), "too deeply nested"),
        (
            format!("SELECT size{} FROM rows", " + 1".repeat(3000)),
            "limit of 5000",
        ),
        (
            format!(
                "WITH t0 AS (SELECT 1){} SELECT * FROM t29",
                doubled.collect::<String>()
            ),
            "limit of 1000",
        ),
    ] {
        folder
            .run_alone(&["query", "p.toml", &sql])
            .exits(2)
            .says(message);
    }
    assert_eq!(
        folder.query(&format!(
            "SELECT MAX(size{}) FROM rows",
            " + 1".repeat(2000)
        )),
        "2006"
    );
}

#[test]
fn polars_skips_the_files_that_a_comparison_rules_out() {
    let folder = Folder::solved(COINS);
    let sql = "SELECT position FROM rows WHERE size = 3";
    let command = format!("POLARS_VERBOSE=1 \"$0\" query p.toml '{sql}' --engine polars");
    let ran = folder.shell(&command);
    ran.exits(0).says("reading 0 / 1 row groups");
}
