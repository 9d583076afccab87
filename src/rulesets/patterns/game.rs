//! A book as a registered ruleset.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::book::{Board, Book};
use super::rules::Rules;
use crate::rulesets::kit::letters::BOARD_KEYS;
use crate::rulesets::kit::settings::{Accepts, Key, Settings};
use crate::rulesets::{Description, Registration, Spelling};

pub fn registration(name: &str, about: &str, example: &str, book: Book) -> Registration {
    let switches = book.switches.iter().map(|switch| Key {
        name: switch.name.clone().into(),
        meaning: "A switch of the rule file.".into(),
        accepts: Accepts::Flag(switch.default),
        is_rule: true,
    });
    let (board_keys, spelling) = match book.board {
        Board::Strip => (&[][..], Spelling::Letters),
        Board::Grid if book.letters.contains('.') && book.letters.contains('#') => {
            (BOARD_KEYS, Spelling::BoardsWithHoles)
        }
        Board::Grid => (BOARD_KEYS, Spelling::Letters),
    };
    let description = Description {
        name,
        about,
        example,
        keys: &Vec::from_iter(switches.chain(board_keys.iter().cloned())),
        spelling,
        revision: 1,
    };
    let definition = book.definition();
    let letters = Vec::from_iter(book.letters.chars());
    let start = String::from_iter(book.start.iter().map(|&it| letters[usize::from(it)]));
    let numbers_only =
        (book.start.len() < letters.len()).then(|| format!("positions of the letters \"{start}\""));
    let book = Arc::new(book);
    // By the settings of the switches.
    let symmetries = Mutex::new(HashMap::new());
    let build = move |variant: &Settings| {
        let switches = Vec::from_iter(book.switches.iter().map(|it| variant.flag(&it.name)));
        let mut known = symmetries.lock().unwrap_or_else(PoisonError::into_inner);
        let rules = Rules::with_symmetries(&book, variant, known.remove(&switches))?;
        known.insert(switches, rules.symmetries.clone());
        Ok(rules)
    };
    let mut registration = Registration::new(description, build).defined_by(definition);
    registration.numbers_only = numbers_only;
    registration
}
