//! A rule file works wherever a ruleset does.

use crate::support::{Folder, assert_same_files, repository};

fn example(name: &str) -> String {
    std::fs::read_to_string(repository(&format!("rules/examples/{name}.toml"))).unwrap()
}

fn table(name: &str, census: &str, ruleset: &str, keys: &str) -> String {
    format!("[tables.{name}]\ncensus = '{census}'\nruleset = '{ruleset}'\n{keys}\n")
}

#[test]
fn each_kind_of_census_gives_the_rows_of_the_built_in_game() {
    let small = "size = { from = 1, to = 4 }\nvariants = [{ jump = true }, { jump = false }]";
    for (census, keys) in [
        ("positions", "size = 11"),
        ("positions", &format!("{small}\nmisere = true")),
        ("values", small),
        ("sums", small),
        ("compounds", "size = 3"),
        ("company", "size = 4\nwith = { games = ['T.F + T.'] }"),
        ("antichain", small),
        ("signatures", small),
        ("separation", small),
        ("closures", small),
    ] {
        let ours = table("ours", census, "hop.toml", keys);
        let folder = Folder::with(&(ours + &table("theirs", census, "toads-and-frogs", keys)));
        folder.write("hop.toml", example("toads-and-frogs"));
        folder.run(&["run", "p.toml"]).exits(0);
        folder.run(&["verify", "p.toml"]).exits(0);
        let rows = |table: &str, other_columns: usize| {
            let rows = folder.query(&format!("SELECT * FROM {table}"));
            let shared = |row: &str| {
                let (jump, rest) = row.split_once(',').unwrap();
                format!(
                    "{jump} {}",
                    rest.splitn(other_columns + 1, ',').last().unwrap()
                )
            };
            let mut rows = Vec::from_iter(rows.lines().map(shared));
            rows.sort();
            rows
        };
        // The built-in game has the column `mixed` as well.
        let expected = rows("theirs", 1);
        assert!(
            expected.len() > 1 && rows("ours", 0) == expected,
            "{census}"
        );
    }
}

#[test]
fn shards_give_the_same_files_as_one_run() {
    let pipeline = table(
        "t",
        "positions",
        "d.toml",
        "variants = [{ height = 3, width = 6 }]",
    );
    let [whole, sharded] = [(); 2].map(|()| {
        let folder = Folder::with(&pipeline);
        folder.write("d.toml", example("domineering"));
        folder
    });
    whole.run(&["run", "p.toml"]).exits(0);
    for shard in ["0/2", "1/2"] {
        sharded.run(&["run", "p.toml", "--shard", shard]).exits(0);
    }
    sharded.run(&["run", "p.toml"]).exits(0).says("(0 written");
    assert!(whole.files("data/p/t").len() > 2);
    assert_same_files(&sharded.files("data/p/t"), &whole.files("data/p/t"));
}

#[test]
fn a_dataset_records_its_rules_and_is_stale_when_they_change() {
    let folder = Folder::new();
    let rules = example("long-jumps");
    folder.write(
        "study/p.toml",
        table("t", "positions", "p/hop.toml", "size = 6"),
    );
    folder.write("study/p/hop.toml", &rules);
    let run = || folder.run(&["run", "study/p.toml"]).exits(0);
    run().says("1 written");

    folder.write("study/p/hop.toml", format!("# A remark.\n{rules}"));
    run().says("0 written");
    folder.write("study/p/hop.toml", rules.replace("-> .FFT", "-> ...T"));
    let count = "SELECT COUNT(DISTINCT value) FROM t";
    folder.run(&["query", "study/p.toml", count]).exits(1);
    run().says("1 written").says("set aside");
    folder.write("study/p/hop.toml", &rules);
    run().says("0 written");

    std::fs::remove_dir_all(folder.path("study")).unwrap();
    folder.run(&["verify", "p"]).exits(0);
    folder
        .run(&["run", "p", "--variant", "two=false", "--to", "7"])
        .exits(0);
}

#[test]
fn show_and_solve_take_a_rule_file() {
    let folder = Folder::new();
    folder
        .run(&["new", "Hop", "--rules"])
        .exits(0)
        .says("show Hop.toml T.TF.");
    folder
        .run(&["new", "Hop", "--rules"])
        .exits(2)
        .says("exists already");
    folder.write("list", "T.TF.\nTT.FF + T.\n");
    let solve = |ruleset| {
        let flags = ["--misere", "--variant", "jump=false", "--format", "csv"];
        folder
            .run(&[&["solve", ruleset, "list"], &flags[..]].concat())
            .exits(0)
            .out
    };
    let built_in = solve("toads-and-frogs").replace("mixed,", "");
    assert_eq!(
        solve("Hop.toml"),
        built_in.replace("\nfalse,false,", "\nfalse,")
    );
    folder
        .run(&["show", "Hop.toml", "T.F"])
        .exits(0)
        .says("value           *");
}

#[test]
fn a_file_in_the_wrong_place_is_named() {
    let folder = Folder::with(&table("t", "positions", "hop.toml", "size = 3"));
    let run = || folder.run(&["run", "p.toml"]).exits(2);
    run().says("p.toml:3: cannot read hop.toml");
    folder.write("hop.toml", example("long-jumps").replace("two", "size"));
    run().says("two columns would be called \"size\"");
    folder
        .run(&["run", "hop.toml"])
        .exits(2)
        .says("this is a rule file");
    folder
        .run(&["show", "p.toml", "T."])
        .exits(2)
        .says("this is a pipeline");
    folder
        .run(&["show", "hop", "T."])
        .exits(2)
        .says("with its .toml");
}

#[test]
fn a_census_of_a_game_that_loops_shows_the_loop() {
    let folder = Folder::with(&table("t", "positions", "r.toml", "size = 5"));
    folder.write(
        "r.toml",
        "board = 'strip'\nletters = '.x'\nboth = { move = 'x. -> .x', directions = 'ew' }",
    );
    folder
        .run(&["run", "p.toml"])
        .exits(2)
        .says("then Left moves to")
        .says("can loop");
}

#[test]
fn a_large_table_may_leave_out_every_fact_of_the_value() {
    let keys = "size = 11\nfacts = ['dead_ending']\n\
        without = ['value', 'outcome', 'temperature', 'mean', 'left_stop', 'right_stop']";
    let ours = table("ours", "positions", "hop.toml", keys);
    let folder = Folder::with(&(ours + &table("theirs", "positions", "toads-and-frogs", keys)));
    folder.write("hop.toml", example("toads-and-frogs"));
    folder.run(&["run", "p.toml"]).exits(0);
    let same = "SELECT COUNT(*) AS n FROM ours JOIN theirs USING (position, dead_ending)";
    assert_eq!(folder.query(same), "177147");
}
