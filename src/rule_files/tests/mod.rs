//! Rule files against a plain reading of their patterns, and against the games that are in Rust.

mod invented;
mod mistakes;
mod plain;
mod shortcuts;

use std::sync::Arc;

use super::{book, embedded, read};
use crate::boards::patterns::Rules;
use crate::game::{Calculator, Engine};
use crate::input::{Document, Source};
use crate::registration::Game;
use crate::rulesets::tests::{named, sweep_of, variant_of};
use crate::settings::Settings;
use crate::solve::{Played, Solution, Span};

fn source(text: &str) -> Source {
    Source::from_reader("r.toml", text.as_bytes()).unwrap()
}

fn game_of(text: &str, variant: &str) -> Game {
    variant_of(&Arc::new(read("r.toml", source(text)).unwrap()), variant).unwrap()
}

fn example(name: &str) -> String {
    embedded(&format!("examples/{name}.toml")).unwrap().text
}

/// With every switch off.
fn compiled(text: &str) -> Rules {
    let document = Document::new(source(text)).unwrap();
    let book = book(&document.root().unwrap().section("").unwrap()).unwrap();
    Rules::new(&Arc::new(book), &Settings::defaults(&[]))
}

fn value(game: &Game, position: &str) -> anyhow::Result<String> {
    let mut engine = Engine::new();
    let position = game.rules.read(&mut engine, position)?;
    let value = game.rules.solver().value(&mut engine, &position)?;
    Ok(engine.text(value)?)
}

fn rows(game: &Game, size: u32) -> Vec<(u64, String, String)> {
    let count = game.rules.count_of(size).unwrap();
    let span = Span::Ordinals(0..count as u64);
    let mut rows = Vec::new();
    let mut calculator = Calculator::fast(u64::MAX);
    let mut solver = game.rules.solver();
    let sweep = sweep_of(size, &span);
    let swept = solver.sweep(
        &mut calculator,
        sweep,
        &mut |calculator, ordinal, text, solution| {
            if let Solution::Played(Played { value, .. }) = solution {
                let value = calculator.engine.text(value.unwrap())?;
                rows.push((ordinal, text.to_owned(), value));
            }
            Ok(())
        },
    );
    swept.unwrap().unwrap();
    rows
}

#[test]
fn games_written_as_rule_files_give_the_built_in_rows() {
    for (name, variant, size) in [
        ("toads-and-frogs", "", 10),
        ("toads-and-frogs", "jump=false", 9),
        ("domineering", "height=4; width=4", 16),
        ("domineering", "height=3; width=5", 15),
        ("clobber", "height=3; width=3", 9),
        ("clobber", "height=9; width=1", 9),
    ] {
        let expected = rows(&named(name, variant), size);
        assert!(expected.len() > 10_000);
        let found = rows(&game_of(&example(name), variant), size);
        assert!(found == expected, "{name} {variant}");
    }
}

#[test]
fn col_with_tints_is_col_on_the_grid_graph() {
    // The last is the graph6 of two rows of three.
    for (board, graph) in [("...", "Bg"), ("..|..", "Cr"), ("...|...", "EkSg")] {
        let tinted = value(&game_of(&example("grid-col"), ""), board).unwrap();
        assert_eq!(tinted, value(&named("col", ""), graph).unwrap());
    }
    let tinted = value(&game_of(&example("grid-col"), ""), "r..").unwrap();
    assert_eq!(tinted, value(&named("col", ""), "Ch x...").unwrap());
}

/// Stored parts name families by their numbers, so these must not change within a revision.
#[test]
fn the_families_are_the_known_ones() {
    let sizes = |game: Game, size| game.rules.family_sizes(size);
    // Unordered pairs of the numbers of toads and frogs.
    let strips = sizes(game_of(&example("toads-and-frogs"), ""), 4);
    assert_eq!(strips, [1, 8, 12, 12, 8, 24, 2, 8, 6]);
    // Free dark cells less free light ones, up to sign.
    let boards = sizes(game_of(&example("domineering"), "height=2; width=3"), 6);
    assert_eq!(boards, [20, 30, 12, 2]);
    let stones = sizes(game_of(&example("clobber"), "height=3; width=4"), 12);
    assert_eq!(stones, [177_147, 354_294]);
}

#[test]
fn a_digest_follows_the_moves_and_not_the_comments() {
    let text = example("toads-and-frogs");
    let fingerprint = |text: &str| game_of(text, "").fingerprint();
    assert_eq!(
        fingerprint(&text),
        "strip .TF start 012; switch jump=true; left \"T. -> .T\" 0,1 01234567; \
         left \"TF. -> .FT\" 0,1 jump=true 01234567; right \".F -> F.\" 0,1 01234567; \
         right \".TF -> FT.\" 0,1 jump=true 01234567 1 "
    );
    assert_eq!(
        fingerprint(&format!("about = 'x' # y\n{text}")),
        fingerprint(&text)
    );
    for (old, new) in [
        ("TF. -> .FT", "TF. -> ..T"),
        ("jump = true", "jump = false"),
        ("when", "unless"),
        ("\".TF\"", "\".FT\""),
        ("letters", "start = 'T.'\nletters"),
    ] {
        let changed = text.replacen(old, new, 1);
        assert_ne!(fingerprint(&changed), fingerprint(&text), "{new}");
    }
}

#[test]
fn a_loop_is_shown() {
    let text = "board = 'strip'\nletters = '.x'\nleft = 'x. -> .x'\nright = '.x -> x.'";
    let error = format!("{:#}", value(&game_of(text, ""), "x.").unwrap_err());
    let expected = "from \"x.\", Left moves to \".x\", then Right moves to \"x.\": the game";
    assert!(error.starts_with(expected), "{error}");
}

#[test]
fn a_word_processor_changes_no_game() {
    let typed = "board = “Strip”\nletters = ‘_ T F’\nleft = [“T… → …T”]\nright = [“_f –> f_”]";
    let clean = "board = 'strip'\nletters = '.TF'\nleft = ['T... -> ...T']\nright = ['.F -> F.']";
    assert!(rows(&game_of(typed, ""), 6) == rows(&game_of(clean, ""), 6));
}
