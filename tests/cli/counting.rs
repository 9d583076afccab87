//! Claims, queries and conjectures.

use crate::support::{
    COINS, Folder, assert_listed_value, assert_same_files, files_under, repository,
};

fn claimed(selector: &str, expected: u32) -> Folder {
    let folder = Folder::solved(COINS);
    folder.write(
        "p/counts.sql",
        "SELECT size, cancels, COUNT(*) AS n FROM rows GROUP BY size, cancels",
    );
    folder.write(
        "p/claims.toml",
        format!("[[claim]]\nsays = 'x'\nquery = 'counts'\nwhere = {{ {selector} }}\nexpect = {{ n = {expected} }}"),
    );
    folder
}

#[test]
fn a_right_claim_holds() {
    claimed("size = 6, cancels = true", 67)
        .run(&["check", "p.toml"])
        .exits(0)
        .says("1 of 1 claims hold");
}

#[test]
fn a_changed_count_fails_and_shows_both_numbers() {
    let folder = claimed("size = 6, cancels = true", 68);
    folder
        .run(&["check", "p.toml"])
        .exits(1)
        .says("p/claims.toml:1")
        .says("n: expected 68, computed 67");
    folder.run(&["run", "p.toml"]).exits(1);
    assert!(folder.read("reports/p/README.md").contains("FAILS"));
}

#[test]
fn a_claim_must_match_exactly_one_row() {
    claimed("size = 3, cancels = true", 0)
        .run(&["check", "p.toml"])
        .exits(1)
        .says("n = 0")
        .says("matches no row");
    claimed("size = 6", 67)
        .run(&["check", "p.toml"])
        .exits(1)
        .says("matches 2 rows");
}

#[test]
fn a_proved_claim_shows_its_proof_or_that_it_has_none() {
    let folder = claimed("size = 6, cancels = true", 67);
    let claim = folder.read("p/claims.toml");
    for (keys, shown) in [
        ("basis = 'proved'", "no proof is given"),
        ("basis = 'proved'\nproof = 'Lemma 2'", "(proved: Lemma 2)"),
    ] {
        folder.write("p/claims.toml", format!("{claim}\n{keys}"));
        folder.run(&["run", "p.toml"]).exits(0);
        assert!(folder.read("reports/p/README.md").contains(shown), "{keys}");
    }
    folder.write("p/claims.toml", format!("{claim}\nproof = 'Lemma 2'"));
    folder
        .run(&["check", "p.toml"])
        .exits(2)
        .says("p/claims.toml:6");
}

#[test]
fn any_set_of_coins_agrees_with_minimax() {
    for (coins, size, rows) in [
        ("7", 40, 1),
        ("0, -1, 1, 2, 3, 4, 5, 6, 7, 8", 5, 100_000),
        ("1000000000000, -999999999999, 0, 17", 9, 262_144),
    ] {
        let folder = Folder::solved(
            &COINS
                .replace("-2, 1, 3", coins)
                .replace("{ from = 2, to = 6 }", &size.to_string()),
        );
        assert_eq!(
            folder.query("SELECT COUNT(DISTINCT position) FROM rows"),
            rows.to_string()
        );
        folder
            .run(&["verify", "p.toml", "--sample", "2000"])
            .exits(0)
            .says("sampled rows agree");
    }
}

#[test]
fn verify_says_when_it_solved_nothing_again() {
    let long = format!(
        "[tables.long]\ncensus = 'scores'\nruleset = 'take-ends'\ngames = ['{}']\n",
        "1 2 3 ".repeat(40)
    );
    let alone = Folder::solved(&long)
        .run(&["verify", "p.toml"])
        .exits(0)
        .says("nothing was solved again");
    assert!(!alone.out.contains("agree"));
    let beside_others = Folder::solved(&(long + COINS))
        .run(&["verify", "p.toml"])
        .exits(0);
    beside_others
        .says("sampled rows agree")
        .says("in the table long, nothing was solved again");
}

#[test]
fn a_conjecture_gives_its_smallest_counterexample_or_its_range() {
    let folder = Folder::solved(&COINS.replace(
        "[{ coins = [-2, 1, 3] }]",
        "[{ coins = [3, 2, 1] }, { coins = [-2, 1, 3] }]",
    ));
    let test =
        |arguments: &[&str]| folder.run(&[&["conjecture", "p.toml", "rows"], arguments].concat());
    // The first variant as written comes first, though it is not first as text.
    test(&["cancels = pairs_off"])
        .exits(1)
        .says("fails on 49 of 2178 rows")
        .says("-2 1 3 1 -2");
    test(&["cancels = pairs_off", "--where", "size = 6"])
        .exits(1)
        .says("coins                3,2,1");
    test(&["score_with_negative >= 0"])
        .exits(0)
        .says("holds on all 2178 rows, complete to size 6 (from size 2)");
    test(&["cancels = pairs_off", "--where", "size < 5"])
        .exits(0)
        .says("holds on all 234 rows, complete to size 4");
    test(&["TRUE"]).exits(0).says("holds on all 2178 rows");
    test(&["NULLIF(size, 2) > 0"])
        .exits(1)
        .says("fails on 18 of");
    test(&["NULL"]).exits(1).says("fails on 2178 of");
    test(&["cancels", "--where", "size > 6"])
        .exits(2)
        .says("nothing to test");
    test(&["COUNT(*) > 3"]).exits(2).says("about one row");
    test(&["0 <= score_with_negative <= 2"])
        .exits(2)
        .says("could be read in two ways");
    test(&["size IN (SELECT score FROM rows)"])
        .exits(2)
        .says("about one row");
    test(&["score"]).exits(2).says("is not a condition");
    test(&["cancels) OR (TRUE"]).exits(2);
}

#[test]
fn a_changed_question_leaves_the_essay_alone() {
    let folder = Folder::new();
    folder.run(&["run", "cancelling"]).exits(0);
    let before = folder.files("");
    folder
        .run(&["run", "cancelling", "--variant", "coins=-1,2", "--to", "4"])
        .exits(0);
    let mut after = folder.files("");
    after.retain(|path, _| {
        !path
            .to_string_lossy()
            .contains("cancelling-coins-m1_2-to-4")
    });
    assert_same_files(&after, &before);
    assert_same_files(
        &folder.files("reports/cancelling"),
        &files_under(&repository("reports/cancelling")),
    );
    let sql = "SELECT MAX(coins) || '/' || CAST(COUNT(*) AS VARCHAR) FROM coin_rows";
    folder
        .run(&["query", "cancelling-coins-m1_2-to-4", sql])
        .exits(0)
        .says("-1,2/28");
}

#[test]
fn a_slice_of_the_atlas_matches_its_committed_report_and_the_reference() {
    let atlas = std::fs::read_to_string(repository("pipelines/atlas.toml")).unwrap();
    let large_clobber = [
        "    { height = 1, width = 12 },",
        "    { height = 3, width = 4 },",
    ];
    let is_kept = |line: &&str| !large_clobber.iter().any(|start| line.starts_with(start));
    let slice = Vec::from_iter(atlas.lines().filter(is_kept))
        .join("\n")
        .replace("size = 100000", "size = 1000")
        .replace("to = 16", "to = 9")
        .replace("to = 100", "to = 45")
        .replace("to = 40", "to = 24")
        .replace("to = 15", "to = 11")
        .replace("    { height = 5, width = 5 },\n", "");
    let folder = Folder::with(&slice.replace(" { height = 4, width = 5 },", ""));
    for (name, sql) in files_under(&repository("pipelines/atlas"))
        .into_iter()
        .filter(|(name, _)| !name.ends_with("claims.toml"))
    {
        folder.write(std::path::Path::new("p").join(name), sql);
    }
    folder.run(&["run", "p.toml"]).exits(0);
    for table in [
        "cancelling_counts",
        "coin_rows_by_length",
        "strip_values",
        "hottest_strips",
        "erickson_strips",
        "strip_quotients",
        "board_values",
        "hottest_boards",
        "day_three_strips",
        "regions",
        "clobber_outcomes",
        "clobber_weights",
        "octal_periods",
    ] {
        let committed =
            std::fs::read_to_string(repository(&format!("reports/atlas/tables/{table}.csv")))
                .unwrap();
        let rows = folder.read(&format!("reports/p/tables/{table}.csv"));
        assert!(
            rows.lines().count() > 3
                && rows
                    .lines()
                    .all(|row| committed.lines().any(|line| line == row)),
            "{table}"
        );
    }
    // The rows that this slice leaves out are checked against the committed report.
    let committed = ["strip_values", "board_values"]
        .map(|table| {
            std::fs::read_to_string(repository(&format!("reports/atlas/tables/{table}.csv")))
                .unwrap()
        })
        .concat();
    for row in csv::Reader::from_path(repository("data/reference/distinct_values.csv"))
        .unwrap()
        .records()
        .map(Result::unwrap)
    {
        let key = if &row[0] == "domineering" {
            row[1].replace('x', ",")
        } else {
            format!("true,{}", &row[1])
        };
        let (top, bottom) = row[4].split_once('/').unwrap_or((&row[4], "1"));
        let expected = format!(
            "{key},{},{},{}",
            &row[2],
            &row[3],
            top.parse::<f64>().unwrap() / bottom.parse::<f64>().unwrap()
        );
        assert!(committed.lines().any(|line| line == expected), "{expected}");
    }
}

#[test]
fn the_large_regions_run_at_a_small_size_and_their_hottest_are_as_reported() {
    let folder = Folder::new();
    let pipeline = repository("pipelines/large-regions.toml");
    let small = [
        "run",
        pipeline.to_str().unwrap(),
        "--from",
        "8",
        "--to",
        "8",
    ];
    folder.run(&small).exits(0);
    let counted = folder.read("reports/large-regions-from-8-to-8/tables/regions.csv");
    assert!(counted.ends_with("8,369,2725,13,1.5,0,0\n"), "{counted}");

    let hottest = repository("reports/large-regions/tables/hottest_regions.csv");
    let list = hottest.to_str().unwrap();
    let solved = folder.run(&["solve", "domineering", list, "--keep", "--format", "json"]);
    let rows: Vec<serde_json::Value> = serde_json::from_str(&solved.exits(0).out).unwrap();
    assert!(rows.len() > 20);
    for row in rows {
        assert_eq!(row["temperature"].as_f64(), Some(2.0));
        assert_listed_value(&row);
    }
}
