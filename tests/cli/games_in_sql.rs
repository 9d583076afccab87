//! `conjecture` compares games, and `query` warns where it compares their texts.

use crate::support::{COINS, Folder, Ran};

const GAMES: &str = "
[tables.boards]
census = 'values'
ruleset = 'clobber'
variants = [{ height = 1, width = 8 }]

[tables.pairs]
census = 'comparisons'
ruleset = 'value'
size = { from = 0, to = 2 }

[tables.listed]
census = 'values'
ruleset = 'value'
games = ['0', '{*|*}', '{{2|1}|{*|-1}}', '3/4', '-1/2*']
";

fn conjecture(folder: &Folder, table: &str, predicate: &str, population: &str) -> Ran {
    folder.run(&[
        "conjecture",
        "p.toml",
        table,
        predicate,
        "--where",
        population,
        "--engine",
        "both",
    ])
}

#[test]
fn theorems_about_games_hold() {
    let folder = Folder::solved(GAMES);
    conjecture(&folder, "boards", "value < '0'", "outcome = 'R'")
        .exits(0)
        .says("holds on all 847 rows");
    let weighty =
        folder.query("SELECT COUNT(*) FROM boards WHERE TRY_CAST(atomic_weight AS INT) >= 2");
    assert_ne!(weighty, "0");
    for (table, predicate, population) in [
        ("boards", "outcome = 'L'", "atomic_weight >= '2'"),
        ("boards", "outcome = 'L'", "2 <= boards.atomic_weight"),
        (
            "boards",
            "(outcome = 'N') = (NOT value >= 0 AND NOT value <= 0)",
            "TRUE",
        ),
        ("boards", "(value > negative) = (doubled > '{|}')", "TRUE"),
        ("boards", "value BETWEEN -1/1024 AND 0.001", "TRUE"),
        (
            "boards",
            "(value IN (0, '{0|0}', '*+*2')) = (value LIKE '0' OR value LIKE '*' OR value LIKE '*3')",
            "TRUE",
        ),
        (
            "pairs",
            "(g < h) = (relation = '<') AND (g >= h) = (relation IN ('>', '='))",
            "TRUE",
        ),
        ("listed", "mean = 0 OR value <> 1 / mean", "TRUE"),
        ("listed", "(value = mean) = is_number", "TRUE"),
        ("listed", "temperature > 0", "value = '{{2|1}|{*|-1}}'"),
        ("listed", "COALESCE(atomic_weight, '-1/2') < 1/4", "TRUE"),
        (
            "listed",
            "CASE value WHEN '0.75' THEN 1 ELSE 0 END = (mean = 0.75)::INT",
            "TRUE",
        ),
        (
            "listed",
            "(atomic_weight IS DISTINCT FROM '*+*') = (NULLIF(value, 0) IS NOT NULL)",
            "TRUE",
        ),
    ] {
        assert_eq!(
            conjecture(&folder, table, predicate, population)
                .exits(0)
                .says("holds on all")
                .err,
            ""
        );
    }
    conjecture(&folder, "listed", "position <= 0", "position = '{*|*}'")
        .exits(0)
        .says("holds on all 1 rows");
}

#[test]
fn false_claims_about_games_fail() {
    let folder = Folder::solved(GAMES);
    conjecture(&folder, "listed", "value >= 0", "TRUE")
        .exits(1)
        .says("fails on 2 of 5")
        .says("-1/2*");
    conjecture(&folder, "listed", "atomic_weight <= 0", "TRUE")
        .exits(1)
        .says("undefined on 3 of those rows");
    conjecture(&folder, "listed", "value < '{1|'", "TRUE")
        .exits(2)
        .says("'{1|' is compared with a game, but is not one");
    conjecture(&folder, "listed", "value < outcome", "TRUE")
        .exits(2)
        .says("is compared with a game, but is not one");
    conjecture(
        &folder,
        "listed",
        "COALESCE(atomic_weight, 'none') <> 'none'",
        "TRUE",
    )
    .exits(1)
    .says("fails on 3 of 5");
    conjecture(&folder, "listed", "value = '{1|'", "TRUE")
        .exits(1)
        .says("'{1|' cannot be read as one");
    for (predicate, message) in [
        ("1 + mean^2 > 0", "write POWER"),
        ("value = ANY(['{|}'])", "cannot compare games"),
    ] {
        folder
            .run(&["conjecture", "p.toml", "listed", predicate])
            .exits(2)
            .says(message);
    }
    // A function that only DuckDB has does not change how games are compared.
    folder
        .run(&[
            "conjecture",
            "p.toml",
            "listed",
            "value < len(position) + 1",
        ])
        .exits(0);
    folder
        .run_alone(&["conjecture", "p.toml", "listed", "value < 3"])
        .exits(0);
}

#[test]
fn nan_is_undefined() {
    let folder = Folder::solved(COINS);
    let negative = folder.query("SELECT COUNT(*) FROM rows WHERE score < 0");
    for predicate in [
        "sqrt(score) >= 0",
        "1 + 2 * sqrt(score) <> 0",
        "sign(sqrt(score)) IN (0, 1)",
        "- -sqrt(score) > -1",
    ] {
        let undefined = format!("undefined on {negative} of those");
        conjecture(&folder, "rows", predicate, "TRUE")
            .exits(1)
            .says(&format!("fails on {negative} of"))
            .says(&undefined);
    }
    conjecture(
        &folder,
        "rows",
        "score <> 0 AND 'it''''s' LIKE 'it__s'",
        "score / score > 0",
    )
    .exits(0);
}

#[test]
fn a_query_that_takes_a_game_for_its_text_is_warned_of() {
    let folder = Folder::solved(GAMES);
    let query = |sql: &str| folder.run(&["query", "p.toml", sql]).exits(0);
    for (sql, warning) in [
        (
            "SELECT COUNT(*) FROM boards WHERE value < '0'",
            "value < '0' does not compare games",
        ),
        (
            "SELECT count_if(b.reduced BETWEEN '0' AND '1') FROM boards b",
            "does not compare games",
        ),
        (
            "WITH t AS (SELECT value AS v FROM boards) SELECT COUNT(*) FROM t WHERE '0' >= v",
            "does not compare games",
        ),
        (
            "WITH t(v) AS (SELECT value FROM boards) SELECT MAX(v) FROM t",
            "MAX(v) picks a game",
        ),
        (
            "SELECT 1 FROM boards WHERE size IN (SELECT size FROM listed WHERE position < '0')",
            "does not compare games",
        ),
        (
            "SELECT MIN(atomic_weight) FROM boards",
            "MIN(atomic_weight) picks a game by the order of texts",
        ),
        (
            "SELECT * FROM listed WHERE value = '{{2|1}|{*|-1}}'",
            "tables spell that game '{2|1||*|-1}'",
        ),
        (
            "SELECT * FROM pairs WHERE g IN ('0', '0.5')",
            "tables spell that game '1/2'",
        ),
        (
            "SELECT * FROM listed WHERE doubled <> 'up'",
            "'up' cannot be read as one",
        ),
    ] {
        let ran = query(sql);
        assert!(
            ran.err.starts_with("warning: ")
                && ran.err.contains(warning)
                && ran.err.lines().count() == 1,
            "{ran:?}"
        );
    }
    for sql in [
        "SELECT value, MIN(position) FROM boards WHERE value IN ('*', '^') AND value < negative GROUP BY value",
        "SELECT size, COUNT(*) AS negative FROM boards WHERE mean < 0 GROUP BY size HAVING negative > 10",
        "SELECT MAX(value) FROM (SELECT COUNT(*) AS value FROM boards)",
        "SELECT * FROM listed WHERE position = '{*|*}' ORDER BY value",
        "SELECT COUNT(*) FROM boards b, listed l WHERE b.position > 'x' AND b.value = l.value",
    ] {
        assert_eq!(query(sql).err, "");
    }
    folder.write("p/q.sql", "SELECT MAX(value) AS top FROM boards");
    folder
        .run(&["check", "p.toml"])
        .exits(0)
        .says("warning: p/q.sql: MAX(value) picks a game");
    assert!(
        folder
            .read("reports/p/dictionary.md")
            .contains("| `value` | string (a game) |")
    );
}
