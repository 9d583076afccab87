//! Each ruleset against the values in `data/reference/games`, whose README names their sources.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use cgt_census::Engine;

use crate::support::{Folder, repository};

type Row = HashMap<String, String>;

fn rows(csv: &[u8]) -> Vec<Row> {
    csv::Reader::from_reader(csv)
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

/// A file is named for its ruleset. That of `heaps` has a column for the rule.
fn assert_file_matches(path: &Path) -> usize {
    let ruleset = path.file_stem().unwrap().to_str().unwrap();
    let expected = rows(&std::fs::read(path).unwrap());
    let mut by_rule: BTreeMap<Option<&String>, Vec<&Row>> = BTreeMap::new();
    for row in &expected {
        by_rule.entry(row.get("rule")).or_default().push(row);
    }
    let folder = Folder::new();
    let mut engine = Engine::new();
    for (rule, expected) in by_rule {
        let positions: Vec<&str> = expected.iter().map(|row| &*row["position"]).collect();
        folder.write("list.txt", positions.join("\n"));
        let variant = rule.map(|rule| format!("--variant=rule={rule}"));
        let mut arguments = vec!["solve", ruleset, "list.txt", "--format", "csv"];
        arguments.extend(variant.as_deref());
        let solved = rows(folder.run(&arguments).exits(0).out.as_bytes());
        assert_eq!(solved.len(), expected.len(), "{ruleset}");
        for (ours, theirs) in solved.iter().zip(expected) {
            let context = format!("{ruleset}: {ours:?} against {theirs:?}");
            assert_eq!(ours["outcome"], theirs["outcome"], "{context}");
            for column in ["value", "temperature"] {
                let [ours, theirs] = [ours, theirs].map(|row| engine.read(&row[column]).unwrap());
                assert_eq!(ours, theirs, "{context}");
            }
        }
    }
    expected.len()
}

#[test]
fn each_ruleset_gives_the_values_of_two_other_programs() {
    let files = std::fs::read_dir(repository("data/reference/games")).unwrap();
    let matched: usize = files
        .map(|file| assert_file_matches(&file.unwrap().path()))
        .sum();
    assert!(matched >= 1140, "{matched} rows");
}
