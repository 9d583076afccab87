//! Solving every board of one small shape, in a table that is addressed and not hashed.
//!
//! A board is cut into a front and a back half, and all that is needed of a half is listed once.
//! A board's text, its images and its place in the table are then a few look-ups.

mod halves;
mod images;
mod pieces;
mod recent;
mod slots;
mod solver;
mod sweep;
mod tallies;

use std::ops::Range;
use std::sync::Arc;

use super::kit::grid::{Cells, Letter};
use super::kit::letters::{BoardShape, count_words};
use super::kit::symmetry::Symmetry;
use super::kit::{Sharing, Sweeper};
use crate::game::Player;
pub use halves::Halves;
use images::Images;
use pieces::Pieces;
pub use pieces::Splitting;
use slots::Slots;
use sweep::TableSweeper;
pub use tallies::{Invariant, Invariants, Tally};

/// The most ways to fill a front half: 17 cells with two letters, or 10 with three.
const MOST_HALVES: u128 = 1 << 17;
/// A table of at most this many boards is small enough to keep for all the parts of a census.
const MOST_SHARED_BOARDS: u128 = 1 << 26;

/// What a table must know of a game, beside its moves.
pub struct BoardRules<'a> {
    pub shape: BoardShape,
    pub letters: &'a str,
    /// The letters of the boards that are listed, in order.
    pub start: &'a [Letter],
    /// The letters that a move may write.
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

    /// As [`Tuning::is_legal`](super::kit::Tuning::is_legal).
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

/// What the tables of one size share.
pub struct Layout {
    letters: usize,
    pub invariants: Invariants,
    pub halves: Halves,
    slots: Slots,
    images: Images,
    pieces: Option<Pieces>,
}

impl BoardRules<'_> {
    /// `None` if the halves are too many to list. The invariants are found only otherwise.
    pub fn layout(&self, invariants: impl FnOnce() -> Invariants) -> Option<Arc<Layout>> {
        let fits = count_words(self.letters.len(), self.front_length()) <= MOST_HALVES;
        fits.then(|| Arc::new(Layout::of(self, invariants())))
    }

    fn front_length(&self) -> u32 {
        self.shape.cells().div_ceil(2)
    }

    /// The letters of every board that is listed, is reached by a move, or is an image of such.
    fn letters_in_play(&self) -> Vec<Letter> {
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

/// For a game whose boards have so many letters and cells.
pub fn sharing(letters: usize, cells: u32) -> Sharing {
    match count_words(letters, cells) <= MOST_SHARED_BOARDS {
        true => Sharing::OneSize,
        false => Sharing::None,
    }
}

impl Layout {
    fn of(rules: &BoardRules<'_>, invariants: Invariants) -> Layout {
        let in_play = rules.letters_in_play();
        let slots = Slots::of(rules, &in_play, &invariants);
        let splitting = rules.splitting.filter(|it| in_play.contains(&it.blank));
        Layout {
            letters: rules.letters.len(),
            halves: Halves::of(rules, &slots, &invariants),
            images: Images::of(rules),
            pieces: splitting.map(|splitting| Pieces::new(splitting, rules.shape)),
            slots,
            invariants,
        }
    }

    /// An empty table.
    pub fn table<'a>(self: Arc<Layout>, game: impl TableGame + 'a) -> Box<dyn Sweeper + 'a> {
        match self.letters {
            ..=2 => Box::new(TableSweeper::<_, 1>::new(self, game)),
            3..=4 => Box::new(TableSweeper::<_, 2>::new(self, game)),
            _ => Box::new(TableSweeper::<_, 3>::new(self, game)),
        }
    }
}
