//! What an earlier release stored still opens, and still means the same.

use crate::support::{Folder, assert_same_files, parts, repository};

const MANIFEST: &str = "data/stored/datapackage.json";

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

#[test]
fn so_is_one_of_format_2() {
    assert_verified_and_kept("tests/stored/format-2", Order::Same);
}

#[test]
fn so_is_one_of_a_sweep() {
    assert_verified_and_kept("tests/stored/format-2-sweep", Order::Same);
}

#[test]
fn so_is_one_of_formulas() {
    assert_verified_and_kept("tests/stored/format-2-formulas", Order::Same);
}

#[test]
fn so_is_one_of_loopy_games() {
    assert_verified_and_kept("tests/stored/format-2-loopy", Order::Same);
}

/// It is not made afresh, since a faster solver may lead a search to other positions.
#[test]
fn so_is_one_of_a_search_for_a_record() {
    let folder = Folder::copy_of("tests/stored/format-2-record");
    for pipeline in [MANIFEST, "stored.toml"] {
        folder.run(&["verify", pipeline]).exits(0);
        folder.run(&["run", pipeline]).exits(0).says("(0 written");
    }
}

#[test]
fn so_is_one_of_a_script_if_its_pipeline_is_named() {
    let folder = Folder::copy_of("tests/stored/format-2-script");
    let count = "SELECT COUNT(*) FROM heaps WHERE outcome = 'P' AND power = 2";
    folder
        .run_alone(&["query", MANIFEST, count])
        .exits(0)
        .says(" 9\n");
    folder.run(&["verify", "stored.toml"]).exits(0);
    folder
        .run(&["run", "stored.toml"])
        .exits(0)
        .says("(0 written");
}

/// Of the rows of a table that is made afresh. It differs if the table is now cut in another way.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    Same,
    Any,
}

fn assert_verified_and_kept(folder: &str, order: Order) {
    let stored = Folder::copy_of(folder);
    let fresh = Folder::new();
    let before = stored.files("");
    for pipeline in ["stored.toml", MANIFEST] {
        stored.run(&["verify", pipeline]).exits(0);
    }
    assert_same_files(&stored.files(""), &before);
    for pipeline in [MANIFEST, "stored.toml"] {
        stored.run(&["run", pipeline]).exits(0).says("(0 written");
        stored.run(&["verify", pipeline]).exits(0);
    }
    assert_same_files(&parts(stored.files("")), &parts(before));
    assert!(stored.read(MANIFEST).contains("\"format_version\": 2"));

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
        // `score-counts` has other columns now, and `periods` has more.
        let [old, new] = [&stored, &fresh].map(|folder| rows(folder, "*").remove(0));
        let has_changed =
            new.contains("total_exact") || new.starts_with(&format!("{old},observed_period"));
        assert!(old == new || has_changed, "{table}");
        let shared = old
            .split(',')
            .filter(|name| new.split(',').any(|it| it == *name));
        let columns = format!("\"{}\"", Vec::from_iter(shared).join("\", \""));
        let kept = rows(&stored, &columns);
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
        "format-2-formulas",
        "format-2-loopy",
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

#[test]
fn a_plan_of_format_1_still_reduces_and_its_pipeline_file_is_told_so() {
    let folder = Folder::copy_of("tests/stored/format-1");
    let before = parts(folder.files("data"));
    let pipeline = folder.read("stored.toml");
    folder.write("stored.toml", pipeline.replace("reduce = true", ""));
    folder.run(&["verify", MANIFEST]).exits(0);
    let told = "was stored with reduce = true; write that in it";
    folder.run(&["check", "stored.toml"]).exits(1).says(told);
    folder
        .run(&["run", "stored.toml"])
        .exits(0)
        .says(told)
        .says("set aside");

    folder.write("stored.toml", pipeline);
    folder
        .run(&["run", "stored.toml"])
        .exits(0)
        .says("(0 written");
    assert_same_files(&parts(folder.files("data")), &before);
}

#[test]
fn parts_of_format_1_are_kept_without_their_manifest() {
    let folder = Folder::copy_of("tests/stored/format-1-large");
    std::fs::remove_file(folder.path(MANIFEST)).unwrap();
    let (part, _) = parts(folder.files("")).pop_first().unwrap();
    let sidecar = format!("._{}", part.file_name().unwrap().display());
    folder.write(part.with_file_name(sidecar), "from macOS");
    folder
        .run(&["run", "stored.toml"])
        .exits(0)
        .says("(0 written");
}

#[test]
fn format_1_is_read_with_its_games_as_games() {
    // A column is known to hold games if another spelling of star finds that game in it.
    let folder = Folder::copy_of("tests/stored/format-1");
    let fresh = Folder::new();
    fresh.write("stored.toml", folder.read("stored.toml"));
    fresh.run(&["run", "stored.toml"]).exits(0);
    let manifest: serde_json::Value = serde_json::from_str(&fresh.read(MANIFEST)).unwrap();
    let mut stars = 0;
    for table in manifest["tables"].as_array().unwrap() {
        let fields = table["schema"]["fields"].as_array().unwrap().iter();
        let texts = fields
            .filter(|it| it["type"] == "string" && !it["name"].to_string().contains("_exact"));
        let tests = Vec::from_iter(texts.map(|it| format!("{} = '{{0|0}}'", it["name"])));
        let sql = format!(
            "SELECT COUNT(*) FROM {} WHERE {}",
            table["name"],
            tests.join(" OR ")
        );
        let [old, new] = [&folder, &fresh].map(|it| it.run(&["query", MANIFEST, &sql]).exits(0));
        assert_eq!(old.out, new.out);
        stars += usize::from(!new.out.ends_with(" 0\n"));
    }
    assert!(stars > 5, "{stars}");
}

#[test]
fn counts_with_nulls_are_hidden_in_a_table_of_format_1() {
    let folder = Folder::copy_of("tests/stored/format-1-scoring");
    for _ in 0..2 {
        for (dataset, engine) in [(MANIFEST, "polars"), ("stored.toml", "auto")] {
            let query =
                |sql| folder.run(&["query", dataset, sql, "--engine", engine, "--format", "csv"]);
            query("SELECT SUM(total) FROM counts")
                .exits(2)
                .says("total_exact");
            query("SELECT * FROM counts")
                .exits(0)
                .says("coins,size,total_exact,cancelling_exact\n");
        }
        folder
            .run(&["run", "stored.toml"])
            .exits(0)
            .says("(0 written");
    }
}

#[test]
fn lists_that_a_manifest_records_are_not_questioned_again() {
    let folder = Folder::copy_of("tests/stored/format-1-lists");
    folder.run(&["verify", MANIFEST]).exits(0);
    std::fs::remove_dir_all(folder.path("data/stored/boards")).unwrap();
    folder
        .run(&["run", MANIFEST])
        .exits(0)
        .says("(1 written, 2 kept)");
    folder
        .run(&["query", MANIFEST, "SELECT position FROM boards"])
        .exits(0)
        .says("##");
}
