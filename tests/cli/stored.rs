//! What an earlier release stored still opens, and still means the same.

use std::path::Path;

use crate::support::{Folder, assert_same_files, files_under, repository};

#[test]
fn a_dataset_of_format_1_verifies_and_is_kept() {
    assert_verified_and_kept("tests/stored/format-1", Order::Same);
}

#[test]
fn so_is_one_that_is_cut_into_families() {
    assert_verified_and_kept("tests/stored/format-1-large", Order::Same);
}

#[test]
fn so_is_one_with_a_part_for_each_size_of_heap() {
    assert_verified_and_kept("tests/stored/format-1-heaps", Order::Any);
}

#[test]
fn so_is_one_of_searches_and_periods() {
    assert_verified_and_kept("tests/stored/format-1-searched", Order::Same);
}

#[test]
fn so_is_one_of_certificates() {
    assert_verified_and_kept("tests/stored/format-1-quotients", Order::Same);
}

#[test]
fn so_is_one_of_scoring_games() {
    assert_verified_and_kept("tests/stored/format-1-scoring", Order::Same);
}

/// A run writes today's meaning of each column into the manifest. Nothing else in it may change.
const REWORDED: [(&str, &str); 3] = [
    (
        "The number of rows of that size.\"",
        "The number of rows of that size. Null beyond 64 bits.\"",
    ),
    (
        "of them score 0 beside their negative.\"",
        "of them score 0 beside their negative. Null beyond 64 bits.\"",
    ),
    (
        "`nim`, an octal code such as `0.77`, or a set such as `subtract 1,2,3`.",
        "`nim`, `grundy`, an octal code such as `0.77`, or a set such as `subtract 1,2,3`. \
     Of two with a bar between, the first is Left's.",
    ),
];

/// Of the rows of a table that is made afresh. It differs if the table is now cut in another way.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    Same,
    Any,
}

fn assert_verified_and_kept(folder: &str, order: Order) {
    let stored = Folder::new();
    let fresh = Folder::new();
    files_under(&repository(folder))
        .into_iter()
        .for_each(|(path, bytes)| stored.write(path, bytes));
    for pipeline in ["stored.toml", "data/stored/datapackage.json"] {
        stored.run(&["verify", pipeline]).exits(0);
    }
    stored
        .run(&["run", "stored.toml"])
        .exits(0)
        .says("(0 written");
    let mut kept = stored.files("data/stored");
    kept.remove(Path::new(".lock"));
    let mut expected = files_under(&repository(folder).join("data/stored"));
    let manifest = expected.get_mut(Path::new("datapackage.json")).unwrap();
    for (old, new) in REWORDED {
        *manifest = String::from_utf8_lossy(manifest).replace(old, new).into();
    }
    assert_same_files(&kept, &expected);

    // If these differ, results have changed: raise the revision of the census or ruleset.
    fresh.write("stored.toml", stored.read("stored.toml"));
    fresh.run(&["run", "stored.toml"]).exits(0);
    let tables = std::fs::read_dir(stored.path("data/stored"))
        .unwrap()
        .flatten()
        .filter(|entry| entry.path().is_dir());
    for table in tables.map(|entry| entry.file_name().into_string().unwrap()) {
        let rows = |folder: &Folder, columns: &str| {
            let sql = format!("SELECT {columns} FROM {table}");
            let answer = folder.run(&["query", "stored.toml", &sql, "--format", "csv"]);
            let mut rows = Vec::from_iter(answer.exits(0).out.lines().map(str::to_owned));
            if order == Order::Any {
                rows[1..].sort_unstable();
            }
            rows
        };
        // A table that is made afresh may have gained columns.
        let kept = rows(&stored, "*");
        let columns = format!("\"{}\"", kept[0].replace(',', "\", \""));
        assert!(kept.len() > 1 && kept == rows(&fresh, &columns), "{table}");
    }
}

#[test]
fn the_stored_pipelines_use_every_census() {
    let pipeline = [
        "format-1",
        "format-1-searched",
        "format-1-quotients",
        "format-1-scoring",
    ]
    .map(|name| {
        std::fs::read_to_string(repository(&format!("tests/stored/{name}/stored.toml"))).unwrap()
    })
    .concat();
    let listed = Folder::new()
        .run(&["list", "censuses", "--format", "csv"])
        .exits(0)
        .out;
    for census in listed
        .lines()
        .skip(1)
        .filter_map(|line| line.split(',').next())
    {
        assert!(
            pipeline.contains(&format!("census = \"{census}\"")),
            "{census}"
        );
    }
}
