//! Games as text, in CGSuite's notation.

mod cgsuite;
#[cfg(feature = "cli")]
mod digest;
mod evaluate;
mod expression;
mod parse;
mod print;
mod print_loopy;
#[cfg(feature = "cli")]
mod stops;
#[cfg(test)]
mod tests;

use super::{Error, ParseError};

pub(super) use expression::{Call, DEEPEST, Expression, Function, LONGEST, Slot};
pub use expression::{DIGEST_MARK, can_name};
pub(super) use parse::{parse_formula, parse_game};

pub(super) use evaluate::Interpreter;
pub(crate) use parse::respell;
pub use print::Printer;
pub(super) use print::{SharedTexts, Texts};
#[cfg(feature = "cli")]
pub(crate) use stops::relation_to_number;

/// Why a text did not give a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The text is not well formed.
    #[error(transparent)]
    Syntax(#[from] ParseError),
    /// The game is beyond a limit.
    #[error(transparent)]
    Limit(#[from] Error),
}

/// Whether a text is well formed as a game.
pub(crate) fn is_game(text: &str) -> bool {
    parse_game(text).is_ok()
}
