//! What a table must know of a game.

use std::ops::Range;

use crate::boards::grid::{Cells, Splitting};
use crate::boards::invariants::Tally;
use crate::boards::letters::Letter;
use crate::boards::shape::BoardShape;
use crate::boards::symmetry::Symmetry;
use crate::game::Player;

/// What a table must know of a game, beside its moves.
pub struct BoardRules<'a> {
    pub shape: BoardShape,
    pub letters: &'a str,
    /// The letters of the boards that are listed, in order.
    pub start: &'a [Letter],
    /// Any others that a move may write.
    pub written: &'a [Letter],
    pub splitting: Option<&'a Splitting>,
    pub symmetries: &'a [Symmetry],
}

/// The moves of a game on one shape of board, and the order in which its boards are listed.
pub trait TableGame {
    /// Only the first `PLANES` planes of any board have a bit set.
    fn moves<const PLANES: usize>(
        &self,
        from: &Cells<u64>,
        player: Player,
        visit: impl FnMut(Cells<u64>),
    );

    /// As [`Ruleset::is_legal`](crate::Ruleset::is_legal).
    fn is_legal(&self, _cells: &Cells<u64>) -> bool {
        true
    }

    /// The boards of some families, as passes through all the boards. Each pass takes those with
    /// any of its tallies.
    fn passes(&self, _families: Range<usize>) -> Vec<Vec<Tally>> {
        Vec::new()
    }

    /// Whether some boards have no ordinal, so that [`TableGame::ordinal`] must be asked. Only
    /// families can then be listed.
    fn skips_boards(&self) -> bool {
        false
    }

    /// The ordinal of the board that has this place in dictionary order.
    fn ordinal(&self, place: u64, _cells: &Cells<u64>) -> u64 {
        place
    }
}

impl BoardRules<'_> {
    pub(super) fn front_length(&self) -> u32 {
        self.shape.cells().div_ceil(2)
    }

    /// The letters of every board that is listed, is reached by a move, or is an image of such.
    pub(super) fn letters_in_play(&self) -> Vec<Letter> {
        let mut letters = Vec::new();
        let mut waiting = [self.start, self.written].concat();
        while let Some(letter) = waiting.pop() {
            if !letters.contains(&letter) {
                letters.push(letter);
                let maps = self.symmetries.iter().map(|symmetry| symmetry.letters);
                waiting.extend(maps.map(|map| map[usize::from(letter)]));
            }
        }
        letters
    }
}
