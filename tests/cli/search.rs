//! Searching for records. The claims of `discoveries` say how far a search must get.

use crate::support::{Folder, assert_listed_value, assert_same_files, parts};

fn search(ruleset: &str, objective: &str, more: &str) -> String {
    format!(
        "[tables.t]\ncensus = \"positions\"\nruleset = \"{ruleset}\"\npopulation = \"search\"\nmaximize = \"{objective}\"\n{more}\n"
    )
}

const SMALL: &str = "size = { from = 3, to = 9 }\nsteps = 400\nseed = { from = 1, to = 3 }";

const HEAPS: &str = "
def moves(heaps):
    return [heaps[:i] + (left,) + heaps[i + 1:] for i, heap in enumerate(heaps) for left in range(heap)]

def neighbours(heaps):
    return {heaps[:i] + (heap + by,) + heaps[i + 1:] for i, heap in enumerate(heaps) for by in (-1, 1) if 0 <= heap + by < 9}

def positions(size):
    return [(first, size - first) for first in range(size + 1)]
";

#[test]
fn the_rows_depend_on_neither_threads_nor_shards() {
    let kinds = [
        ("domineering", "temperature"),
        ("snort", "temperature - max_degree"),
        ("heaps.py", "size"),
    ];
    for (ruleset, objective) in kinds {
        let files = |runs: &[&[&str]]| {
            let folder = Folder::with(&search(ruleset, objective, SMALL));
            folder.write("heaps.py", HEAPS);
            for flags in runs {
                folder.run(&[&["run", "p.toml"], *flags].concat()).exits(0);
            }
            parts(folder.files("data"))
        };
        let alone = files(&[&["--threads", "1"]]);
        assert_same_files(&files(&[&["--threads", "3"]]), &alone);
        assert_same_files(&files(&[&["--shard", "0/2"], &["--shard", "1/2"]]), &alone);
    }
}

#[test]
fn each_kind_of_position_is_tried_once_and_solved_as_a_list_solves_it() {
    let board = "variants = [{ height = 2, width = 4 }]\nsteps = 100";
    let cases = [
        ("domineering", SMALL),
        ("domineering", board),
        ("cram", SMALL),
        ("clobber", SMALL),
        ("nogo", board),
        ("toads-and-frogs", SMALL),
        ("toppling-dominoes", SMALL),
        ("hackenbush", SMALL),
        ("impartial:clobber", board),
        ("col", SMALL),
    ];
    for (ruleset, keys) in cases {
        let folder = Folder::solved(&search(ruleset, "temperature", keys));
        let shape = "SELECT COUNT(*) >= 100, COUNT(*) - COUNT(DISTINCT position), COUNT(*) - MAX(step), \
            MIN(size) >= 3 AND MAX(size) <= 9 FROM t WHERE seed = 1";
        assert_eq!(folder.query(shape), "true,0,0,true", "{ruleset}");
        let rows = "SELECT position, value FROM t WHERE seed = 1";
        folder.write(
            "tried.csv",
            folder
                .run(&["query", "p.toml", rows, "--format", "csv"])
                .exits(0)
                .out,
        );
        let solved = folder.run(&["solve", ruleset, "tried.csv", "--keep", "--format", "json"]);
        let rows: Vec<serde_json::Value> = serde_json::from_str(&solved.exits(0).out).unwrap();
        for row in rows {
            assert_listed_value(&row);
        }
        folder.run(&["verify", "p.toml"]).exits(0);
    }
}

#[test]
fn a_long_search_of_few_regions_has_those_of_the_census_and_is_never_complete() {
    let sizes = "size = { from = 1, to = 6 }";
    let census = format!(
        "[tables.every]\ncensus = \"positions\"\nruleset = \"domineering\"\npopulation = \"regions\"\n{sizes}\n"
    );
    let folder = Folder::solved(
        &(search(
            "domineering",
            "temperature",
            &format!("{sizes}\nsteps = 1000"),
        ) + &census),
    );
    let rows = |table: &str| {
        folder.query(&format!(
            "SELECT position, value FROM {table} ORDER BY position"
        ))
    };
    assert_eq!(rows("t"), rows("every"));
    let ran = folder
        .run(&["conjecture", "p.toml", "t", "temperature < 2"])
        .exits(0);
    assert_eq!(
        ran.out,
        "holds on all 56 rows, of sizes 1 to 6 among the positions that a search tried\n"
    );

    // A quarter turn changes the mean, so each of the 307 fixed regions is then tried.
    let folder = Folder::solved(&search(
        "domineering",
        "-mean",
        &format!("{sizes}\nsteps = 1000"),
    ));
    assert_eq!(folder.query("SELECT COUNT(*), MIN(mean) FROM t"), "307,-3");
}

#[test]
fn a_start_that_few_changes_suit_does_not_end_the_search() {
    let keys = "size = 14\nsteps = 30\ngames = [\"1 x 14\"]\nseed = { from = 1, to = 40 }";
    let folder = Folder::solved(&search("domineering", "temperature", keys));
    assert_eq!(folder.query("SELECT COUNT(*) FROM t"), "1200");
}

#[test]
fn a_long_search_tries_each_connected_graph_of_five_or_six_vertices_once() {
    let keys = "size = { from = 5, to = 6 }\nsteps = 1000";
    let folder = Folder::solved(&search("snort", "temperature", keys));
    let counts = folder.query("SELECT size, COUNT(*) FROM t GROUP BY size ORDER BY size");
    assert_eq!(counts, "5,21\n6,112");
}

#[test]
fn records_are_the_rows_that_beat_all_before_them() {
    let folder = Folder::solved(&search(
        "toads-and-frogs",
        "times(2, temperature) - size",
        SMALL,
    ));
    let unbeaten = "SELECT seed, step FROM t WHERE NOT EXISTS (SELECT 1 FROM t AS u WHERE u.seed = t.seed AND u.step < t.step \
        AND 2 * u.temperature - u.size >= 2 * t.temperature - t.size) ORDER BY ALL";
    let records = folder.query("SELECT seed, step FROM t WHERE is_record ORDER BY seed, step");
    assert!(records.lines().count() > 3);
    assert_eq!(folder.query_in("duckdb", unbeaten), records);
}

#[test]
fn verify_says_when_a_record_is_too_large_to_check() {
    let keys = "size = { from = 3, to = 60 }\nsteps = 2\ngames = [\"2 x 2\", \"1 x 60\"]";
    let folder = Folder::solved(&search("domineering", "size", keys));
    let ran = folder.run(&["verify", "p.toml"]).exits(0);
    ran.says("in the table t, the last record was not checked for 1 of the searches");
}

#[test]
fn a_position_over_the_budget_is_passed_over_and_counted() {
    let folder = Folder::with(&search(
        "domineering",
        "size",
        "size = { from = 3, to = 40 }\nsteps = 500\nbudget = 3000",
    ));
    let ran = folder.run(&["run", "p.toml"]).exits(0);
    let passed_over = folder.query("SELECT COUNT(*) FROM t_passed_over");
    assert_ne!(passed_over, "0");
    ran.says(&format!("p: {passed_over} positions were over the budget"));
    let steps = "SELECT COUNT(*), COUNT(DISTINCT step), MAX(step) FROM (SELECT step FROM t UNION ALL SELECT step FROM t_passed_over) AS tried";
    assert_eq!(folder.query(steps), "500,500,500");
    folder.run(&["verify", "p.toml"]).exits(0);
}

#[test]
fn a_script_climbs_by_its_neighbours_from_the_position_given() {
    let keys = "games = [\"(0, 0, 0)\"]\nsteps = 150\nfacts = [\"nim_value\"]";
    let folder = Folder::with(&search("heaps.py", "nim_value", keys));
    folder.write("heaps.py", HEAPS);
    folder.run(&["run", "p.toml"]).exits(0);
    assert_eq!(
        folder.query("SELECT position FROM t WHERE step = 1"),
        "\"(0, 0, 0)\""
    );
    assert_eq!(
        folder.query("SELECT COUNT(*), MAX(nim_value) >= 7 FROM t"),
        "150,true"
    );

    folder.write(
        "heaps.py",
        HEAPS.replace("neighbours(heaps)", "neighbours(heaps, helper)"),
    );
    folder
        .run(&["run", "p.toml"])
        .exits(2)
        .says("a search needs the function neighbours(position)");
}

#[test]
fn a_mistaken_search_is_refused() {
    let regions = |objective: &str, keys: &str| search("domineering", objective, keys);
    let cases = [
        (regions("temprature", SMALL), "p.toml:5: in \"maximize\""),
        (regions("value", SMALL), "which is no number"),
        (regions("mean", "steps = 5"), "a search needs sizes"),
        (regions("mean", "size = 5"), "\"steps\""),
        (
            regions("mean", "size = 5\nsteps = 0"),
            "from 1 to the limit of 10000000",
        ),
        (
            regions("mean", "size = 500\nsteps = 5"),
            "from 1 to the limit of 128",
        ),
        (
            regions("mean", "size = 5\nsteps = 5\nseed = [1, 1]"),
            "the seed 1 is repeated",
        ),
        (
            regions("mean", "size = 5\nsteps = 5\ngames = [\"..\"]"),
            "cannot start from \"..\"",
        ),
        (
            regions("mean", SMALL).replace("\"search\"", "\"regions\""),
            "is for a table that has population = \"search\"",
        ),
        (
            regions("mean", SMALL).replace("positions", "antichain"),
            "cannot search",
        ),
        (search("cutcake", "mean", SMALL), "write it as a script"),
    ];
    for (pipeline, message) in cases {
        Folder::with(&pipeline)
            .run(&["run", "p.toml"])
            .exits(2)
            .says(message);
    }
}
