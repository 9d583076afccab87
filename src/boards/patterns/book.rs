//! All that a rule file says about a game.

use std::fmt::Write;

use super::pattern::Pattern;
use super::rewrite::Rewrite;
use crate::boards::grid::Grid;
use crate::boards::letters::{Alphabet, Letter};
use crate::boards::shape::{BoardShape, MOST_CELLS};
use crate::boards::symmetry::LetterMap;
use crate::game::{ByPlayer, ParseError, Player};
use crate::settings::Settings;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BoardKind {
    Strip,
    Grid,
}

/// Rows down and columns to the right, from one cell of a pattern to the next.
pub type Step = (i32, i32);

#[derive(Clone)]
pub struct Move {
    pub pattern: Pattern,
    pub steps: Vec<Step>,
    /// The switches that must be on (`true`) or off.
    pub conditions: Vec<(String, bool)>,
    pub neighbours: LetterMap,
}

pub struct Switch {
    pub name: String,
    pub default: bool,
}

pub struct Book {
    pub board: BoardKind,
    pub letters: String,
    /// The letters of the positions that a census lists, in the order of `letters`.
    pub start: Vec<Letter>,
    pub switches: Vec<Switch>,
    pub moves: ByPlayer<Vec<Move>>,
}

impl Book {
    pub fn read_position(&self, text: &str) -> Result<Grid, ParseError> {
        let alphabet = Alphabet(&self.letters);
        if self.board == BoardKind::Grid {
            return Grid::read(&alphabet, text);
        }
        let (letters, _) = alphabet.rows(text, None, MOST_CELLS)?.remove(0);
        let shape = BoardShape::row(letters.len() as u8);
        Ok(Grid::of_letters(shape, letters))
    }

    /// One player's rewrites in one variant, sorted and distinct.
    pub(super) fn rewrites(&self, player: Player, variant: &Settings) -> Vec<Rewrite> {
        let mut rewrites = Vec::new();
        for allowed in self.moves[player].iter().filter(|it| it.is_in(variant)) {
            for rewrite in allowed.pattern.rewrites(allowed.neighbours) {
                let steps = allowed.steps.iter();
                rewrites.extend(steps.map(|&step| rewrite.clone().laid_along(step)));
            }
        }
        rewrites.sort_unstable();
        rewrites.dedup();
        rewrites
    }

    /// All that any row depends on, and no comment or description. It is part of every digest, so
    /// its spelling must not change.
    pub fn definition(&self) -> String {
        let board = match self.board {
            BoardKind::Strip => "strip",
            BoardKind::Grid => "grid",
        };
        let mut text = format!("{board} {} start {}", self.letters, digits(&self.start));
        for Switch { name, default } in &self.switches {
            let _ = write!(text, "; switch {name}={default}");
        }
        for (player, moves) in ["left", "right"].into_iter().zip(&self.moves.0) {
            for allowed in moves {
                let _ = write!(text, "; {player} {}", allowed.definition());
            }
        }
        text
    }
}

impl Move {
    fn is_in(&self, variant: &Settings) -> bool {
        let mut conditions = self.conditions.iter();
        conditions.all(|(switch, wanted)| variant.flag(switch) == *wanted)
    }

    fn definition(&self) -> String {
        let mut words = vec![format!("\"{}\"", self.pattern.text)];
        let steps = self.steps.iter();
        words.extend(steps.map(|(rows, columns)| format!("{rows},{columns}")));
        let conditions = self.conditions.iter();
        words.extend(conditions.map(|(switch, wanted)| format!("{switch}={wanted}")));
        words.push(digits(&self.neighbours));
        words.join(" ")
    }
}

fn digits(letters: &[Letter]) -> String {
    letters.iter().map(Letter::to_string).collect()
}
