//! Why a computation gave no answer, and why a text could not be read.

use std::fmt;

/// The result of an exact computation.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A computation that cannot be finished exactly. No operation rounds or wraps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
// As wide as a handle, so that a result stays in two registers.
#[repr(u32)]
pub enum Error {
    /// A number left the exact range.
    #[error(
        "overflow: numbers must be smaller than 2^63, with denominators of at most 2^94 (2^62 \
         from 2^30 on), and a value must have fewer than 2^31 ups"
    )]
    Overflow,
    /// Scores of these coins might not fit in 64 bits.
    #[error(
        "overflow: the coins' sizes add up to 2^63 or more, so a score might not fit in 64 bits"
    )]
    ScoreOverflow,
    /// A dyadic has more than 53 significant bits.
    #[error("overflow: a number needs more than 53 bits, so no double holds it exactly")]
    Inexact,
    /// The engine's budget of steps ran out.
    #[error("too large: the budget of steps ran out")]
    OverBudget,
    /// A value's text would be too deep or too long to read back.
    #[error("too large to print: the limits are 1000 levels and 16 million characters")]
    TooLongToPrint,
    /// A canonical form is too tall to be spelled out as a tree.
    #[error("too large to play as a tree: the limit is 1000000 moves")]
    TooTall,
    /// Cooling is defined for temperatures above −1.
    #[error("a game can only be cooled by more than -1")]
    CooledTooFar,
    /// Day 4 cannot be listed.
    #[error(
        "the values born by day 4 cannot be listed: their options alone can be chosen in more than 2^86 ways, so day 3 is the last"
    )]
    DayTooLate,
    /// A misère comparison was asked of a game that is not in the universe.
    #[error("the game is outside the universe")]
    OutsideUniverse,
    /// A ruleset's moves lead back to a position.
    #[error("the game can loop: some moves lead back to a position, so it is not a short game")]
    Loop,
    /// Something that only short games have was asked of a loopy one.
    #[error("this is defined only for short games, and the game is loopy")]
    NotShort,
    /// Something that only stoppers have was asked of a loopy game whose sides differ.
    #[error("this is defined only for stoppers, and the game's onside and offside differ")]
    NotAStopper,
    /// A side of a loopy game was not found.
    #[error(
        "unresolved: no stopper was found that is a side of this loopy game, and there may be none"
    )]
    Unresolved,
    /// No game has these two sides.
    #[error("in a & b, the onside a must be at least the offside b")]
    SidesOutOfOrder,
    /// A score of a scoring form left the exact range.
    #[error("overflow: the scores of a scoring game, and their differences, must be within ±2^60")]
    ScoringOverflow,
    /// A day of scoring values cannot be listed.
    #[error("this day is too late to list: a player's options can be chosen in more than 400 ways")]
    TooManyScoringForms,
    /// A ruleset failed to list a position's moves.
    #[error("the moves of a position could not be listed")]
    NoMoves,
}

/// A text that is not a position or a game, with the place where it goes wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    text: String,
    at: usize,
    cause: String,
}

impl ParseError {
    /// An error at the character of `text` whose index, counted in characters from 0, is `at`.
    pub fn new(text: &str, at: usize, cause: impl Into<String>) -> Self {
        ParseError {
            text: text.to_owned(),
            at,
            cause: cause.into(),
        }
    }

    /// The index of the offending character, from 0.
    pub fn at(&self) -> usize {
        self.at
    }

    /// What is wrong there.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const WINDOW: usize = 72;
        let start = self.at.saturating_sub(WINDOW - 12);
        let printable = |c: char| if c.is_control() { ' ' } else { c };
        let window = self.text.chars().skip(start).take(WINDOW);
        let shown: String = window.map(printable).collect();
        let indent = " ".repeat(self.at - start);
        writeln!(f, "character {}: {}", self.at + 1, self.cause)?;
        write!(f, "  {shown}\n  {indent}^")
    }
}

impl std::error::Error for ParseError {}
