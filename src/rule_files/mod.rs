//! Reading rule files, and the games that come with the program as such files.

mod directions;
mod moves;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};

use crate::boards::letters::{Alphabet, Letter, MOST_LETTERS, plain_letter};
use crate::boards::patterns::{BoardKind, Book, Switch};
use crate::boards::shape::BOARD_KEYS;
use crate::game::Engine;
use crate::input::{Document, Node, Section, Source};
use crate::registration::{Game, Registration, Registry};
use crate::rulesets::{self, rule_file};
use crate::settings::{Setting, Settings};
use moves::{MoveReader, letter};

/// The folder `rules`. Each file directly in it is a built-in ruleset.
static EMBEDDED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/rules");

const KEYS: [&str; 9] = [
    "about", "example", "board", "letters", "start", "variants", "left", "right", "both",
];
const LARGEST_FILE: usize = 1 << 20;
const MOST_SWITCHES: usize = 32;
/// Other signs have a meaning in patterns, sums, lists or spreadsheets.
const SIGNS: &str = ".#<>";

/// Every built-in ruleset: those written in Rust, and then those in `rules`.
pub fn registry() -> &'static Registry {
    // Reading the rule files takes longer than solving most positions.
    static BUILT_IN: LazyLock<Registry> = LazyLock::new(read_registry);
    &BUILT_IN
}

fn read_registry() -> Registry {
    let mut registry = rulesets::built_in();
    let mut files = Vec::from_iter(EMBEDDED.files().map(|file| file.path()));
    files.sort_unstable();
    for path in files {
        let path = path.to_string_lossy();
        if let Some(name) = path.strip_suffix(".toml") {
            let ruleset = embedded(&path).and_then(|source| read(name, source));
            registry.register(ruleset.expect("a built-in rule file is valid"));
        }
    }
    registry
}

/// A file by its path within `rules`.
pub fn embedded(path: &str) -> Result<Source> {
    let name = format!("rules/{path}");
    let file = EMBEDDED.get_file(path);
    let file = file.with_context(|| format!("{name} is not built in"))?;
    Source::from_reader(&name, file.contents())
}

/// Whether what stands for a ruleset is the path of a rule file.
pub fn is_path(ruleset: &str) -> bool {
    ruleset.to_lowercase().ends_with(".toml")
}

/// Whether a TOML file is meant for a rule file, and not for a pipeline or its claims.
pub fn is_rule_file(document: &Document) -> Result<bool> {
    let root = document.root()?.section("")?;
    Ok(root.get("board").or(root.get("letters")).is_some())
}

/// `name` is what reports and messages call the ruleset.
pub fn read(name: &str, source: Source) -> Result<Registration> {
    ensure!(
        source.text.len() <= LARGEST_FILE,
        "{}: the file is larger than a rule file's limit of 1 MiB",
        source.name
    );
    let document = Document::new(source)?;
    let root = document.root()?.section("")?;
    if let Some(tables) = root.get("tables") {
        return Err(tables.error("this is a pipeline, where a rule file is needed"));
    }
    let root = root.allowing(&KEYS)?;
    let book = book(&root)?;
    let example = root.text("example")?.unwrap_or_default();
    if let Some(node) = root.get("example") {
        book.read_position(&example)
            .with_context(|| node.location())?;
    }
    let about = root.text("about")?.unwrap_or_default();
    Ok(rule_file::registration(name, &about, &example, book))
}

fn book(root: &Section<'_>) -> Result<Book> {
    let boards = [("strip", BoardKind::Strip), ("grid", BoardKind::Grid)];
    let board = root.require("board")?.choose(boards)?;
    let letters = letters(root.require("letters")?)?;
    let alphabet = Alphabet(&letters);
    let start = start(root, &alphabet)?;
    let switch_nodes = root.get("variants").map(switch_nodes).transpose()?;
    let switch_nodes = switch_nodes.unwrap_or_default();
    let switches = switch_nodes
        .iter()
        .map(switch)
        .collect::<Result<Vec<_>>>()?;
    let moves = MoveReader::new(board, &alphabet, &switches).read_all(root)?;

    let conditions = || moves.0.iter().flatten().flat_map(|it| &it.conditions);
    let is_unused = |node: &&Node<'_>| conditions().all(|(name, _)| *name != node.key);
    if let Some(unused) = switch_nodes.iter().find(is_unused) {
        return Err(unused.error(format!(
            "no move has when = \"{0}\" or unless = \"{0}\", so this switch changes nothing",
            unused.key
        )));
    }
    Ok(Book {
        board,
        letters,
        start,
        switches,
        moves,
    })
}

/// Reads the text of a rule file, and solves its example. This is the fuzzer's way in.
pub fn solve_rule_file_example(text: &str, budget: u64) -> Result<String> {
    let source = Source::from_reader("rules.toml", text.as_bytes())?;
    let ruleset = Arc::new(read("rules.toml", source)?);
    let game = Game::new(&ruleset, Settings::defaults(&ruleset.keys));
    let rules = game.map_err(anyhow::Error::msg)?.rules;
    let mut engine = Engine::with_budget(budget);
    let position = rules.read(&mut engine, &ruleset.example)?;
    let value = rules.solver().value(&mut engine, &position)?;
    Ok(engine.text(value)?)
}

/// The characters of a key that lists letters, which may be spaced out.
fn characters(node: &Node<'_>) -> Result<Vec<char>> {
    let written = node.text()?.chars().filter(|c| !c.is_whitespace());
    Ok(written.map(|c| plain_letter(c).0).collect())
}

fn letters(node: &Node<'_>) -> Result<String> {
    let mut letters = String::new();
    for letter in characters(node)? {
        if !letter.is_ascii_alphanumeric() && !SIGNS.contains(letter) {
            return Err(node.error(format!(
                "{letter:?} cannot be a letter; use A to Z, a to z, digits and the signs {SIGNS}"
            )));
        }
        if letters.contains(letter) {
            return Err(node.error(format!("the letter {letter:?} is listed twice")));
        }
        letters.push(letter);
    }
    if !(2..=MOST_LETTERS).contains(&letters.len()) {
        return Err(node.must_be(&format!("from 2 to the limit of {MOST_LETTERS} letters")));
    }
    Ok(letters)
}

fn start(root: &Section<'_>, alphabet: &Alphabet<'_>) -> Result<Vec<Letter>> {
    let Some(node) = root.get("start") else {
        return Ok((0..alphabet.0.len() as Letter).collect());
    };
    let named = characters(node)?.into_iter();
    let mut start = named
        .map(|character| letter(node, alphabet, character))
        .collect::<Result<Vec<_>>>()?;
    start.sort_unstable();
    start.dedup();
    if start.is_empty() {
        return Err(node.must_be("at least one of the letters"));
    }
    Ok(start)
}

fn switch_nodes<'a>(variants: &Node<'a>) -> Result<Vec<Node<'a>>> {
    let nodes = variants
        .entries()
        .map_err(|_| variants.must_be("the switches with their defaults, as in { jump = true }"))?;
    if let Some(extra) = nodes.get(MOST_SWITCHES) {
        return Err(extra.error(format!(
            "there are more switches than the limit of {MOST_SWITCHES}"
        )));
    }
    Ok(nodes)
}

fn switch(node: &Node<'_>) -> Result<Switch> {
    let name = node.sql_name("switch")?.to_owned();
    if BOARD_KEYS.iter().any(|key| key.name == name) {
        return Err(node.error(format!(
            "\"{name}\" is set by a pipeline, and cannot name a switch"
        )));
    }
    match node.as_setting() {
        Some(Setting::Flag(default)) => Ok(Switch { name, default }),
        _ => Err(node.must_be("true or false")),
    }
}
