//! Solving every board of one small shape, in a table that is addressed and not hashed.
//!
//! A board is cut into a front and a back half, and all that is needed of a half is listed once.
//! A board's text, its images and its place in the table are then a few look-ups.

mod board;
mod families;
mod halves;
mod images;
mod layout;
mod pieces;
mod recent;
mod slots;
mod solver;
mod sweep;

pub use board::{BoardRules, TableGame};
pub use families::Families;
pub use layout::TableLayout;

use std::sync::Arc;

use super::{Sharing, Sweeper};
use crate::boards::words::count_words;
use sweep::TableSweeper;

/// A table of at most this many boards is small enough to keep for all the parts of a census.
const MOST_SHARED_BOARDS: u128 = 1 << 26;

/// For a game whose boards have so many letters and cells.
pub fn sharing(letters: usize, cells: u32) -> Sharing {
    match count_words(letters, cells) <= MOST_SHARED_BOARDS {
        true => Sharing::OneSize,
        false => Sharing::None,
    }
}

/// An empty table.
pub fn empty<'a>(layout: Arc<TableLayout>, game: impl TableGame + 'a) -> Box<dyn Sweeper + 'a> {
    match layout.letters {
        ..=2 => Box::new(TableSweeper::<_, 1>::new(layout, game)),
        3..=4 => Box::new(TableSweeper::<_, 2>::new(layout, game)),
        _ => Box::new(TableSweeper::<_, 3>::new(layout, game)),
    }
}
