//! The manifest alone says what a dataset holds, and it is never lost.

use std::fs;
use std::process::Stdio;
use std::time::Instant;

use crate::support::{COINS, Folder, LARGE, assert_same_files, parts};

const MANIFEST: &str = "data/p/datapackage.json";

/// A dataset whose pipeline file and rule file are gone.
fn published() -> Folder {
    let own = "[tables.own]\ncensus = 'positions'\nruleset = 'r.toml'\nsize = { from = 1, to = 9 }";
    let folder = Folder::with(&format!("{LARGE}{own}"));
    folder.write(
        "r.toml",
        "board = 'strip'\nletters = '.xo'\nleft = 'x. -> .x'\nright = '.o -> o.'",
    );
    folder.run(&["run", "p.toml"]).exits(0);
    for file in ["p.toml", "r.toml"] {
        fs::remove_file(folder.path(file)).unwrap();
    }
    folder
}

#[test]
fn a_full_disk_while_mending_loses_no_plan() {
    let folder = published();
    let whole = folder.files("data");
    fs::remove_dir_all(folder.path("data/p/own")).unwrap();
    folder
        .shell("ulimit -f 4; exec \"$0\" run p")
        .exits(2)
        .says("File too large");
    folder.run(&["run", "p"]).exits(0).says("(9 written");
    assert_same_files(&folder.files("data"), &whole);
}

#[test]
fn a_run_that_is_killed_while_mending_is_finished_by_the_next() {
    let folder = published();
    let whole = folder.files("data");
    let names = parts(whole.clone()).into_keys();
    let paths = Vec::from_iter(names.map(|name| folder.path("data").join(name)));
    let mut random = fastrand::Rng::with_seed(22);
    let damage = |random: &mut fastrand::Rng| {
        for part in &paths {
            match random.u8(..4) {
                0 => fs::remove_file(part).unwrap(),
                1 => fs::write(part, "cut short").unwrap(),
                _ => {}
            }
        }
    };
    damage(&mut random);
    let start = Instant::now();
    folder.run(&["run", "p"]).exits(0);
    let duration = start.elapsed();

    let mut interrupted = 0;
    for _ in 0..20 {
        damage(&mut random);
        let mut child = folder
            .command(&["run", "p"])
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        // Most moments are early ones, when the manifest is replaced.
        std::thread::sleep(duration.mul_f64(random.f64().powi(2)));
        child.kill().unwrap();
        interrupted += usize::from(!child.wait().unwrap().success());
        folder.run(&["run", "p"]).exits(0);
        assert_same_files(&folder.files("data"), &whole);
    }
    assert!(interrupted >= 5, "only {interrupted} runs were cut short");
}

#[test]
fn a_finished_table_is_read_while_another_is_unfinished() {
    let hard =
        "[tables.hard]\ncensus = 'positions'\nruleset = 'toads-and-frogs'\nsize = 6\nbudget = 1";
    let folder = Folder::solved(COINS);
    folder.write("p.toml", format!("{COINS}{hard}"));
    folder.run(&["run", "p.toml"]).exits(2);
    for dataset in ["p.toml", MANIFEST] {
        folder
            .run(&["query", dataset, "SELECT COUNT(*) FROM rows"])
            .exits(0)
            .says("1089");
        folder
            .run(&["conjecture", dataset, "rows", "size < 7"])
            .exits(0);
        for command in [
            &["query", dataset, "SELECT COUNT(*) FROM hard"][..],
            &[
                "query",
                dataset,
                "SELECT size FROM rows WHERE size IN (SELECT size FROM hard)",
            ],
            &["conjecture", dataset, "hard", "size < 7"],
            &["verify", dataset],
        ] {
            folder
                .run(command)
                .exits(1)
                .says("the table \"hard\" is unfinished");
        }
    }
}

#[test]
fn a_reader_needs_neither_the_game_nor_the_plan() {
    let folder = Folder::solved(COINS);
    fs::remove_file(folder.path("p.toml")).unwrap();
    let mut manifest: serde_json::Value = serde_json::from_str(&folder.read(MANIFEST)).unwrap();
    manifest["plan"]["tables"]["rows"] = serde_json::json!({"census": "lost", "ruleset": "lost"});
    folder.write(MANIFEST, manifest.to_string());
    for dataset in ["p", MANIFEST] {
        folder
            .run(&["query", dataset, "SELECT COUNT(*) FROM rows"])
            .exits(0)
            .says("1089");
        folder
            .run(&["conjecture", dataset, "rows", "size < 6"])
            .exits(1)
            .says("729");
        folder.run(&["check", dataset]).exits(0);
    }
}
