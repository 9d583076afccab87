//! `conjecture`: what it finds, and how far it says that it has looked.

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
        .says("'{1|' is not a game");
    conjecture(&folder, "listed", "value < outcome", "TRUE")
        .exits(2)
        .says("is not a game");
    conjecture(
        &folder,
        "listed",
        "COALESCE(atomic_weight, 'none') <> 'none'",
        "TRUE",
    )
    .exits(1)
    .says("fails on 3 of 5");
    conjecture(&folder, "listed", "value <> '{0|1'", "TRUE")
        .exits(2)
        .says("'{0|1' is not a game");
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
fn it_is_complete_only_where_every_position_was_tested() {
    let folder = Folder::solved(
        "[tables.thin]
        census = 'positions'
        ruleset = 'domineering'
        variants = [{ height = 1, width = 1 }, { height = 1, width = 6 }]

        [tables.regions]
        census = 'positions'
        ruleset = 'domineering'
        population = 'regions'
        size = { from = 1, to = 4 }

        [tables.strips]
        census = 'positions'
        ruleset = 'toads-and-frogs'
        size = { from = 1, to = 3 }

        [tables.mixed]
        census = 'positions'
        ruleset = 'toads-and-frogs'
        size = { from = 2, to = 3 }
        variants = [{ mixed = true }]

        [tables.listed]
        census = 'positions'
        ruleset = 'toads-and-frogs'
        games = ['T', 'T.F']",
    );
    for (table, extent) in [
        (
            "thin",
            "66 rows, of sizes 1 to 6 among the 1×1 boards and the 1×6 boards",
        ),
        (
            "regions",
            "28 rows, complete to size 4 among connected regions",
        ),
        ("strips", "39 rows, complete to size 3"),
        (
            "mixed",
            "14 rows, of sizes 2 to 3 among the positions with jump=true mixed=true",
        ),
        ("listed", "2 rows"),
    ] {
        let ran = conjecture(&folder, table, "temperature < 2", "TRUE").exits(0);
        assert_eq!(ran.out, format!("holds on all {extent}\n"));
    }
}

#[test]
fn an_unknown_verdict_settles_nothing() {
    let folder = Folder::solved(
        "[tables.t]\ncensus = 'quotients'\nruleset = 'value'\ngames = ['*', '{*|0} + {0|*}']",
    );
    assert_eq!(
        folder.query("SELECT verdict FROM t ORDER BY 1"),
        "finite\nunknown"
    );
    for predicate in ["verdict <> 'infinite'", "verdict = 'finite'"] {
        conjecture(&folder, "t", predicate, "TRUE")
            .exits(1)
            .says("unsettled on 1 of 2 rows")
            .says("{*|0} + {0|*}");
    }
    conjecture(&folder, "t", "verdict = 'infinite'", "TRUE")
        .exits(1)
        .says("fails on 1 of 2 rows")
        .says("unsettled on 1 more");
    conjecture(&folder, "t", "size > 0", "verdict = 'finite'")
        .exits(0)
        .says("--where leaves out 1 rows whose result is unknown");
}

#[test]
fn it_names_the_kind_of_position_that_a_table_lists() {
    let folder = Folder::with(
        "[tables.dicots]
        census = 'scoring'
        ruleset = 'scoring-value'
        variants = [{ atoms = [0, 1] }]
        size = { from = 0, to = 1 }

        [tables.started]
        census = 'positions'
        ruleset = 'game.toml'
        size = { from = 1, to = 3 }

        [tables.forms]
        census = 'misere-games'
        ruleset = 'value'
        universe = 'dicot'
        size = { from = 0, to = 2 }",
    );
    let rules =
        "board = 'strip'\nletters = '.xo'\nstart = '.'\nleft = ['. -> x']\nright = ['. -> o']";
    folder.write("game.toml", rules);
    folder.run(&["run", "p.toml"]).exits(0);
    for (table, extent) in [
        ("dicots", "complete to size 1 among dicots"),
        ("started", "to size 3 among positions of the letters \".\""),
        ("forms", " rows, of sizes 0 to 2"),
    ] {
        conjecture(&folder, table, "size < 9", "TRUE")
            .exits(0)
            .says(extent);
    }
}
