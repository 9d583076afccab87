//! Games as text, in CGSuite's notation.

mod cgsuite;
#[cfg(feature = "cli")]
mod digest;
mod evaluate;
mod formula;
mod parse;
mod print;
#[cfg(feature = "cli")]
mod stops;
#[cfg(test)]
mod tests;

pub(crate) use formula::{Formula, FormulaError};
use parse::parse;
pub(crate) use parse::respell;
pub(super) use print::Texts;
#[cfg(feature = "cli")]
pub(crate) use stops::relation_to_number;

use super::value::Atom;
use super::{ByPlayer, Engine, Error, Form, ParseError, Value};

/// The deepest nesting that is read or printed.
pub(super) const DEEPEST: usize = 1000;
/// The longest text that is read or printed.
pub(super) const LONGEST: usize = 16_000_000;
/// How the digest of a value that is beyond those limits starts.
pub(crate) const DIGEST_MARK: &str = "digest:";

/// A game as it was written.
#[derive(Clone, Debug)]
pub(crate) enum Expression {
    Atom(Atom),
    Braces(ByPlayer<Vec<Expression>>),
    /// `±{options}`.
    Switch(Vec<Expression>),
    /// `{0||0|−G}`.
    Tiny(Box<Expression>),
    /// `↑ⁿ`, or with `summed` the sum of the first `n` powers.
    UpPower {
        n: u32,
        summed: bool,
    },
    /// A symbol such as `2Tiny(2)`, which names the canonical form of its sum.
    Symbol(Vec<Expression>),
    Negative(Box<Expression>),
    Sum(Vec<Expression>),
    Ordinal(Vec<Expression>),
    /// In a formula: a name or a call, by its place among the formula's slots.
    Slot(usize),
}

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
    parse(text).is_ok()
}

impl Engine {
    /// The value of a game in notation, such as `{3||2|1} + ^*`.
    pub fn read(&mut self, text: &str) -> Result<Value, ReadError> {
        Ok(self.evaluate(&parse(text)?, &[])?)
    }

    /// The tree of a game in notation, with nothing reduced. A symbol stands for its canonical
    /// form.
    pub fn read_form(&mut self, text: &str) -> Result<Form, ReadError> {
        Ok(self.spell_out(&parse(text)?, &[])?)
    }
}
