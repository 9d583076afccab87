//! When a position is the sum of its pieces.
//!
//! Call a letter a blank if no rewrite matches it or changes it as a neighbour. A blank cell stays
//! blank, and no move spans one. So each move lies within one connected piece of the other cells,
//! and the position is the sum of those pieces. If no rewrite reads the edge, the outside is just
//! like a blank, and a piece can be slid or cropped.

use super::book::Book;
use super::rewrite::{Effect, Rewrite};
use crate::boards::bitboard::Axis;
use crate::boards::grid::Splitting;
use crate::boards::letters::Letter;
use crate::game::ByPlayer;

/// If several letters would do as the blank, the others are treated as any letter is.
pub fn splitting(book: &Book, rewrites: &ByPlayer<Vec<Rewrite>>) -> Option<Splitting> {
    let all = || rewrites.0.iter().flatten();
    if all().any(Rewrite::reads_the_edge) {
        return None;
    }
    let cells = || all().flat_map(|rewrite| &rewrite.cells);
    let is_blank = |&letter: &Letter| {
        cells().all(|(test, _)| !test.has(letter))
            && all().all(|rewrite| rewrite.neighbours[usize::from(letter)] == letter)
    };
    let is_written = |letter| cells().any(|(_, effect)| *effect == Effect::Write(letter));
    let blank = (0..book.letters.len() as Letter)
        .filter(is_blank)
        .max_by_key(|&letter| (is_written(letter), book.start.contains(&letter)))?;

    let joins = |axis: &Axis| {
        all().any(|rewrite| {
            rewrite.axis == *axis && rewrite.cells.len() > 1
                || rewrite.changes_neighbours() && Axis::ORTHOGONAL.contains(axis)
        })
    };
    Some(Splitting {
        blank,
        axes: Axis::ALL.into_iter().filter(joins).collect(),
        lone_cells_are_dead: all().all(|rewrite| rewrite.cells.len() > 1),
    })
}
