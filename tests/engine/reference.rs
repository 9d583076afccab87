//! The engine against values computed by other programs. `data/reference/README.md` names them.

use std::collections::{HashMap, HashSet};

use cgt_census::rulesets::domineering::Domineering;
use cgt_census::rulesets::toads_and_frogs::ToadsAndFrogs;
use cgt_census::{Engine, Player, Ruleset, Solver, Value};

type Row = HashMap<String, String>;

fn rows(name: &str) -> Vec<Row> {
    let path = format!("{}/data/reference/{name}.csv", env!("CARGO_MANIFEST_DIR"));
    csv::Reader::from_path(path)
        .unwrap()
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

fn assert_matches(engine: &mut Engine, g: Value, row: &Row) {
    let ours = [
        ("temperature", engine.temperature(g).unwrap().to_string()),
        ("mean", engine.mean(g).unwrap().to_string()),
        ("left_stop", engine.stop(g, Player::Left).to_string()),
        ("right_stop", engine.stop(g, Player::Right).to_string()),
        ("birthday", engine.birthday(g).unwrap().to_string()),
    ];
    for (column, text) in ours {
        assert_eq!(text, row[column], "{column} in {row:?}");
    }
    // The files give an atomic weight for the all-small games alone.
    let weight = engine
        .atomic_weight(g)
        .unwrap()
        .filter(|_| engine.is_all_small(g).unwrap());
    let ours = [
        ("value_plain", Some(g)),
        ("value_cgsuite", Some(g)),
        ("reduced_plain", Some(engine.reduced(g).unwrap())),
        ("atomic_weight_plain", weight),
    ];
    for (column, value) in ours {
        let theirs = (!row[column].is_empty()).then(|| engine.read(&row[column]).unwrap());
        assert_eq!(value, theirs, "{column} in {row:?}");
    }
    // The order of options is ours, and powers of up are printed in full; all else is CGSuite's
    // text.
    let letters = |text: &str| {
        let mut letters: Vec<char> = text.chars().collect();
        letters.sort();
        letters
    };
    let text = engine.text(g).unwrap();
    assert_eq!(engine.read(&text), Ok(g));
    if !row["value_cgsuite"].contains(['<', '[']) {
        assert_eq!(
            letters(&text),
            letters(&row["value_cgsuite"]),
            "{text} in {row:?}"
        );
    }
}

fn assert_positions_match(ruleset: &impl Ruleset, name: &str, expected_rows: usize) {
    let mut engine = Engine::new();
    let mut solver = Solver::new(ruleset);
    let rows = rows(name);
    assert_eq!(rows.len(), expected_rows);
    for row in rows {
        let g = solver
            .value(&mut engine, &ruleset.parse(&row["position"]).unwrap())
            .unwrap();
        assert_matches(&mut engine, g, &row);
    }
}

#[test]
fn every_strip_to_six_squares() {
    assert_positions_match(&ToadsAndFrogs::new(true), "toads_and_frogs", 1092);
}

#[test]
fn every_three_by_three_board() {
    assert_positions_match(&Domineering::default(), "domineering", 512);
}

#[test]
fn every_value_of_day_three() {
    let mut engine = Engine::new();
    let mut ours: HashSet<Value> = engine.born_by(3).unwrap().into_iter().collect();
    assert_eq!(ours.len(), 1474);
    for row in rows("day_three") {
        let g = engine.read(&row["value_plain"]).unwrap();
        assert!(ours.remove(&g), "{row:?}");
        assert_matches(&mut engine, g, &row);
    }
    assert!(ours.is_empty());
}

#[test]
fn a_board_of_seventy_two_cells() {
    // Mazur (2026): a position hotter than 2.
    let rules = Domineering::default();
    let mut engine = Engine::new();
    let board = rules
        .parse(".#######.|.#######.|....#....|###.#.###|###...###|#....####|##...####|#..######")
        .unwrap();
    let g = Solver::new(&rules).value(&mut engine, &board).unwrap();
    assert_eq!(engine.text(g).unwrap(), "{17/8|-2*}");
    assert_eq!(engine.temperature(g).unwrap().to_string(), "33/16");
}
