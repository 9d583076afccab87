//! A book as a registered ruleset.

use std::sync::Arc;

use super::book::{Board, Book};
use super::rules::Rules;
use crate::rulesets::kit::letters::BOARD_KEYS;
use crate::rulesets::kit::settings::{Accepts, Key};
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
    let book = Arc::new(book);
    Registration::new(description, move |variant| Rules::new(&book, variant)).defined_by(definition)
}
