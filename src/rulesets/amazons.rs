//! Amazons. A player moves one of their pieces like a chess queen over empty cells (`.`), and then
//! shoots an arrow from it in the same way. The cell just left counts as empty, and the arrow's
//! cell is blocked (`#`). Left's pieces are `x`, and Right's are `o`.

use std::ops::RangeInclusive;

use super::kit::Ruleset;
use super::kit::bitboard::{Axis, Bits, Geometry};
use super::kit::grid::{Grid, Letter};
use super::kit::letters::{Alphabet, BOARD_KEYS, BoardShape, count_words};
use super::kit::symmetry::Symmetry;
use super::{Description, Registration, Spelling};
use crate::game::{ByPlayer, ParseError, Player};

pub(super) fn registration() -> Registration {
    let description = Description {
        name: "amazons",
        about: "A board of up to 128 cells: x and o move like queens, then shoot to block a cell",
        example: "x..|..o",
        keys: BOARD_KEYS,
        spelling: Spelling::Letters,
        revision: 1,
    };
    Registration::new(description, |variant| {
        Ok(Amazons {
            shape: BoardShape::of(variant)?,
            symmetries: Symmetry::of_stones(PIECES[Player::Left], PIECES[Player::Right]),
        })
    })
}

const LETTERS: Alphabet = Alphabet(".xo#");
const EMPTY: Letter = 0;
const PIECES: ByPlayer<Letter> = ByPlayer([1, 2]);
const BLOCKED: Letter = 3;

struct Amazons {
    shape: BoardShape,
    symmetries: Vec<Symmetry>,
}

/// The cells to which a queen can go.
fn reach(geometry: &Geometry<u128>, queen: u128, empty: u128) -> u128 {
    let mut reached = 0;
    for axis in Axis::ALL {
        for step in [Geometry::after, Geometry::before] {
            let mut cell = queen;
            while cell != 0 {
                cell = step(geometry, cell, axis) & empty;
                reached |= cell;
            }
        }
    }
    reached
}

impl Ruleset for Amazons {
    type Position = Grid;

    fn moves(&self, from: &Grid, player: Player, visit: &mut impl FnMut(Grid)) {
        let geometry = from.geometry();
        let empty = from.cells.holding(EMPTY, geometry.all);
        let own = PIECES[player];
        for start in from.cells.holding(own, geometry.all).places() {
            let lifted = from.cells.with(1 << start, EMPTY);
            for stop in reach(&geometry, 1 << start, empty).places() {
                let moved = lifted.with(1 << stop, own);
                let open = empty ^ 1 << start ^ 1 << stop;
                for arrow in reach(&geometry, 1 << stop, open).places() {
                    visit(from.with_cells(moved.with(1 << arrow, BLOCKED)));
                }
            }
        }
    }

    fn parse(&self, text: &str) -> Result<Grid, ParseError> {
        Grid::read(&LETTERS, text)
    }

    fn print(&self, board: &Grid, text: &mut String) {
        board.print(&LETTERS, text);
    }

    fn size(&self, board: &Grid) -> u32 {
        board.shape.cells()
    }

    fn count(&self, size: u32) -> u128 {
        count_words(LETTERS.0.len(), size)
    }

    fn nth(&self, _size: u32, ordinal: u64) -> Grid {
        Grid::nth(self.shape, &[0, 1, 2, 3], ordinal)
    }

    fn sizes(&self) -> Option<RangeInclusive<u32>> {
        self.shape.sizes()
    }

    /// Nothing passes a blocked cell, though it may pass between two that touch at a corner.
    fn split(&self, board: &Grid, visit: &mut impl FnMut(Grid)) {
        board.split(BLOCKED, &Axis::ALL, visit);
    }

    fn standard(&self, component: &Grid) -> (Grid, bool) {
        component.cropped(BLOCKED).least_image(&self.symmetries)
    }

    fn dimensions(&self, board: &Grid) -> Vec<(&'static str, i64)> {
        board.shape.dimensions()
    }
}
