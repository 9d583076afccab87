//! The pieces of a board that is their sum.

use crate::boards::bitboard::{Axis, Bits, Geometry};
use crate::boards::grid::{Cells, Splitting};
use crate::boards::letters::Letter;
use crate::boards::shape::BoardShape;

/// A [`Splitting`] on one shape of board.
#[derive(Clone, Copy)]
pub struct Splitter {
    blank: Letter,
    geometry: Geometry<u64>,
    /// For each axis: every cell if the axis joins cells, and otherwise none.
    joins: [u64; 4],
    has_diagonals: bool,
    /// The cells that count even with no neighbour.
    may_be_alone: u64,
}

impl Splitter {
    pub fn new(splitting: &Splitting, shape: BoardShape) -> Splitter {
        let all_if = |condition: bool| if condition { u64::MAX } else { 0 };
        let is_diagonal = |axis: &Axis| !Axis::ORTHOGONAL.contains(axis);
        Splitter {
            blank: splitting.blank,
            geometry: Geometry::of(shape),
            joins: Axis::ALL.map(|axis| all_if(splitting.axes.contains(&axis))),
            has_diagonals: splitting.axes.iter().any(is_diagonal),
            may_be_alone: all_if(!splitting.lone_cells_are_dead),
        }
    }

    #[inline(always)]
    fn beside(&self, cells: u64) -> u64 {
        let along = |axis: Axis| self.geometry.beside(cells, &[axis]) & self.joins[axis as usize];
        let orthogonal = along(Axis::East) | along(Axis::South);
        match self.has_diagonals {
            true => orthogonal | along(Axis::SouthEast) | along(Axis::SouthWest),
            false => orthogonal,
        }
    }

    #[inline(always)]
    pub fn occupied(&self, cells: &Cells<u64>) -> u64 {
        self.geometry.all ^ cells.holding(self.blank, self.geometry.all)
    }

    /// Without those that are alone, if they have no moves.
    #[inline(always)]
    pub fn alive(&self, occupied: u64) -> u64 {
        occupied & (self.beside(occupied) | self.may_be_alone)
    }

    /// The piece that has the first of some cells.
    #[inline(always)]
    pub fn first(&self, cells: u64) -> u64 {
        let grow = |piece: u64| piece | self.beside(piece) & cells;
        let mut piece = cells ^ cells.without_first();
        loop {
            // Two rounds at once cost less than asking after each whether it was the last.
            let half_way = grow(piece);
            piece = grow(half_way);
            if piece == half_way {
                return piece;
            }
        }
    }

    /// The board with the blank in all the other cells.
    #[inline(always)]
    pub fn only(&self, cells: &Cells<u64>, kept: u64) -> Cells<u64> {
        cells.with(self.geometry.all ^ kept, self.blank)
    }

    #[inline(always)]
    pub fn cornered(&self, cells: &Cells<u64>, piece: u64) -> Cells<u64> {
        cells.cornered(piece, self.blank, &self.geometry)
    }
}
