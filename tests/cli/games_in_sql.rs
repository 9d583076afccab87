//! Games, and counts that are stored as digits, as types of SQL.

use crate::support::Folder;

const GAMES: &str = "
[tables.games]
census = 'values'
ruleset = 'value'
size = { from = 0, to = 3 }

[tables.stalks]
census = 'positions'
ruleset = 'hackenbush'
games = ['BBBBBBBBBB', 'BB', 'R', 'BR', 'RRR', 'RB']

[tables.listed]
census = 'values'
ruleset = 'value'
games = ['0', '{*|*}', '{{2|1}|{*|-1}}', '3/4', '-1/2*']
";

#[test]
fn a_comparison_is_one_of_games() {
    let folder = Folder::solved(GAMES);
    assert_eq!(
        folder.query("SELECT COUNT(*) FROM games WHERE outcome = 'L'"),
        "217"
    );
    for rest in [
        "FROM games WHERE value > '0'",
        "FROM games WHERE 0 < value",
        "FROM games g WHERE g.value > '{|}'",
        "FROM games WHERE value >= 0.0 AND value <> '*+*'",
        "FROM games WHERE value BETWEEN 0 AND 9 AND value NOT IN ('{*|*}')",
        "FROM games WHERE game_compare(value, 0) = '>'",
        "FROM games WHERE game_negative(value) < 0",
        "FROM games WHERE game_add(value, '1') > 1",
        "FROM games WHERE game_outcome(value) = 'L'",
        "FROM (SELECT value AS v FROM games) WHERE v > '0'",
        "FROM (FROM games WHERE value > '0')",
        "FROM games a WHERE value IN (SELECT value FROM games a WHERE a.value > 0
            AND EXISTS (SELECT 1 FROM games b WHERE b.value = a.negative))",
        "FROM (SELECT * FROM games) AS t WHERE COALESCE(t.value, '5') > '0'",
        "FROM games a JOIN listed b ON a.value > b.value AND b.position = '0'",
        "FROM games WHERE negative IN (SELECT value FROM games WHERE value < 0)",
        "FROM games a WHERE EXISTS (SELECT 1 FROM games b WHERE b.negative = a.value AND b.value < 0)",
    ] {
        let sql = format!("SELECT COUNT(*) {rest}");
        assert_eq!(folder.query_in("both", &sql), "217", "{sql}");
    }
    for (sql, answer) in [
        ("SELECT value FROM games WHERE value = '{0|0}'", "*"),
        ("SELECT value FROM games WHERE value IN ('{1|-1}')", "+-1"),
        ("SELECT value FROM games WHERE value = 0.5", "1/2"),
        (
            "WITH t(v) AS (SELECT value FROM games) SELECT COUNT(*) FILTER (WHERE v > 0) FROM t",
            "217",
        ),
        (
            "SELECT value FROM games GROUP BY value HAVING value > 2",
            "3",
        ),
        ("SELECT value FROM stalks INTERSECT SELECT '{0|1}'", "1/2"),
        (
            "SELECT position FROM listed WHERE position = '{*|*}'",
            "{*|*}",
        ),
        (
            "SELECT COUNT(*) FROM games WHERE CAST(value AS VARCHAR) > '0'",
            "1426",
        ),
        (
            "SELECT game_cool('+-1', .5), game_temperature('{2|0}'), game_add(NULL, 1)",
            "+-1/2,1,",
        ),
    ] {
        assert_eq!(folder.query_in("both", sql), answer, "{sql}");
    }
}

#[test]
fn sql_that_only_duckdb_runs_compares_games_too() {
    let folder = Folder::solved(GAMES);
    for sql in [
        "SELECT count_if(value > '0') FROM games",
        "FROM games SELECT COUNT(*) WHERE value > (SELECT value FROM listed WHERE position = '0')",
        "SELECT COUNT(*) FROM (SELECT any_value(value) AS v FROM games GROUP BY position HAVING v > 0)",
        "SELECT COUNT(*) FROM (SELECT value FROM games GROUP BY ROLLUP(value)) WHERE value > 0",
        "SELECT SUM(n) FROM (SELECT value AS v, (v > 0)::INT AS n FROM games)",
        "SELECT COUNT(*) FROM (SELECT 1 FROM games QUALIFY first(value) OVER (PARTITION BY value) > 0)",
        "SELECT (SELECT COUNT(*) FROM games WHERE value > l.value) FROM listed l WHERE position = '0'",
    ] {
        assert_eq!(folder.query_in("auto", sql), "217", "{sql}");
    }
}

#[test]
fn a_sort_never_puts_a_greater_game_first() {
    let folder = Folder::solved(GAMES);
    let numbers = "-3\n-1\n-1/2\n1/2\n2\n10";
    for sql in [
        "SELECT value FROM stalks ORDER BY value",
        "SELECT value AS v FROM stalks ORDER BY 1",
        "SELECT DISTINCT value FROM stalks ORDER BY ALL",
        "SELECT CAST(value AS VARCHAR) FROM stalks ORDER BY game_negative(value) DESC",
        "SELECT value FROM stalks UNION SELECT '2' ORDER BY value",
        "SELECT value FROM stalks ORDER BY ROW_NUMBER() OVER (ORDER BY value)",
    ] {
        assert_eq!(folder.query_in("both", sql), numbers, "{sql}");
    }
    let inversions = "WITH line AS (SELECT value, ROW_NUMBER() OVER (ORDER BY value) AS place FROM games WHERE ordinal % 7 = 0)
        SELECT COUNT(*) FILTER (WHERE a.value > b.value), COUNT(*) FILTER (WHERE a.value < b.value) > 5000
        FROM line a JOIN line b ON a.place < b.place";
    assert_eq!(folder.query_in("both", inversions), "0,true");
    let line = "SELECT value FROM games ORDER BY value";
    let reordered = "SELECT value FROM (SELECT * FROM games ORDER BY ordinal DESC) ORDER BY value";
    assert_eq!(folder.query_in("both", line), folder.query(reordered));
}

#[test]
fn only_a_number_is_cast_to_one() {
    let folder = Folder::solved(GAMES);
    folder.refuses_query(
        "SELECT value FROM games WHERE CAST(value AS DOUBLE) = -1",
        "is no number, so it cannot be cast to one",
    );
    for sql in [
        "SELECT value FROM games WHERE TRY_CAST(value AS DOUBLE) = -1",
        "SELECT value FROM games WHERE is_number AND CAST(value AS DOUBLE) = -1",
    ] {
        assert_eq!(folder.query_in("both", sql), "-1");
    }
    let total = "SELECT SUM(CAST(value AS DOUBLE)) FROM stalks WHERE value > 0";
    assert_eq!(folder.query_in("both", total), "12.5");
}

#[test]
fn what_has_no_meaning_for_games_is_refused() {
    let folder = Folder::solved(GAMES);
    let no_extreme = "games are only partly ordered";
    let unclear = "So it is not clear what the statement does with \"value\"";
    for (sql, message) in [
        ("SELECT max(value) FROM games", no_extreme),
        (
            "WITH t(v) AS (SELECT reduced FROM games) SELECT MIN(v) OVER () FROM t",
            no_extreme,
        ),
        ("SELECT LEAST(value, '0') FROM games", no_extreme),
        ("SELECT GREATEST(1, game_add(1, 2))", no_extreme),
        ("SELECT value + 1 FROM games", "write game_add"),
        ("SELECT birthday(value) FROM games", "is game_birthday"),
        ("SELECT 1 FROM games WHERE value = 'up'", "is not a game"),
        ("SELECT 1 FROM games WHERE value < outcome", "is not a game"),
        (
            "SELECT 1 FROM games WHERE game_compare(value, 0) = '>='",
            "is no relation",
        ),
        (
            "SELECT list_max(list(value)) FROM games",
            "cannot look into a list",
        ),
        (
            "SELECT max(games) FROM games",
            "cannot look into a list or a row",
        ),
        ("SELECT 1 FROM games WHERE #5 > '0'", "its columns of games"),
        (
            "FROM query('SELECT max(value) FROM games')",
            "its columns of games",
        ),
        ("PIVOT games ON size GROUP BY value ORDER BY value", unclear),
        ("SELECT max(COLUMNS('value')) FROM games", "it is not clear"),
        (
            "PIVOT games ON size USING max(value) GROUP BY outcome",
            unclear,
        ),
        (
            "WITH RECURSIVE t AS (SELECT value FROM games) SELECT 1 FROM t WHERE value > '0'",
            unclear,
        ),
    ] {
        folder.refuses_query(sql, message);
    }
    for with_no_game in [
        "PIVOT (SELECT size, outcome FROM games) ON outcome GROUP BY size",
        "SELECT * FROM (PIVOT games ON outcome USING count(*) GROUP BY size) ORDER BY size",
        "WITH RECURSIVE k(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM k WHERE i < 3)
         SELECT i, count(*) FROM k JOIN games ON size = i GROUP BY i ORDER BY i",
    ] {
        assert_eq!(folder.query_in("auto", with_no_game).lines().count(), 4);
    }
}

#[test]
fn a_report_compares_games() {
    let folder = Folder::with(GAMES);
    folder.write(
        "p/q.sql",
        "SELECT COUNT(*) AS n FROM games WHERE value > '0'",
    );
    folder.run(&["run", "p.toml", "--engine", "both"]).exits(0);
    assert_eq!(folder.read("reports/p/tables/q.csv"), "n\n217\n");
    let dictionary = folder.read("reports/p/dictionary.md");
    assert!(dictionary.contains("| `value` | string (a game) |"));
    assert!(folder.read("reports/p/duckdb.sql").contains("plain DuckDB"));

    folder.write("p/q.sql", "SELECT MAX(value) AS top FROM games");
    folder
        .run(&["check", "p.toml"])
        .exits(2)
        .says("p/q.sql")
        .says("partly ordered");
}

#[test]
fn counts_that_are_stored_as_digits_are_numbers() {
    let folder = Folder::solved(
        "[tables.counts]\ncensus = 'score-counts'\nruleset = 'take-ends'\nsize = { from = 1, to = 40 }\nvariants = [{ coins = [1, 2, 3] }]",
    );
    let power = |n: u32| num_bigint::BigInt::from(3).pow(n);
    for (sql, answer) in [
        ("SELECT MAX(total_exact) FROM counts", power(40)),
        (
            "SELECT MAX(CASE coins WHEN '1,2,3' THEN total_exact END) FROM counts",
            power(40),
        ),
        ("SELECT SUM(total_exact) FROM counts", (power(41) - 3) / 2),
        (
            "SELECT total_exact FROM counts ORDER BY total_exact DESC LIMIT 1 OFFSET 1",
            power(39),
        ),
        (
            "SELECT total_exact + 1 FROM counts WHERE total_exact BETWEEN 100 AND '700'",
            power(5) + 1,
        ),
        (
            "SELECT total_exact * 3 FROM counts WHERE size = 40",
            power(41),
        ),
    ] {
        assert_eq!(folder.query_in("both", sql), answer.to_string(), "{sql}");
    }
    let median = "SELECT MEDIAN(total_exact) FROM counts WHERE size <= 2";
    assert_eq!(folder.query_in("both", median), "6");
    for rounded in ["+ 1 = POWER(3, size)", "IN (1.5, 3)", "= '3.4'"] {
        let sql = format!("SELECT size FROM counts WHERE total_exact {rounded}");
        folder.refuses_query(&sql, "would be rounded");
    }
    let predicate = "cancelling_exact <= total_exact";
    folder
        .run(&[
            "conjecture",
            "p.toml",
            "counts",
            predicate,
            "--engine",
            "both",
        ])
        .exits(0)
        .says("holds on all 40 rows");
}
