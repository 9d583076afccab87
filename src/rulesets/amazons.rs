//! Amazons. A player moves one of their pieces like a chess queen over empty cells (`.`), and then
//! shoots an arrow from it in the same way. The cell just left counts as empty, and the arrow's
//! cell is blocked (`#`). Left's pieces are `x`, and Right's are `o`.

use std::ops::RangeInclusive;

use super::kit::bitboard::{Axis, Bits, Geometry};
use super::kit::grid::{Cells, Grid, Letter};
use super::kit::letters::{Alphabet, BOARD_KEYS, BoardShape, count_words};
use super::kit::symmetry::{Symmetry, as_standard};
use super::kit::{Ruleset, Sharing, Sign, Sweeper, Tuning};
use super::table::{self, BoardRules, Invariants, Splitting, TableGame};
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
const NUMBERED: [Letter; 4] = [0, 1, 2, 3];

struct Amazons {
    shape: BoardShape,
    symmetries: Vec<Symmetry>,
}

/// The cells to which a queen can go.
#[inline]
fn reach<W: Bits>(geometry: &Geometry<W>, queen: W, empty: W) -> W {
    let mut reached = W::NONE;
    for axis in Axis::ALL {
        let mut ahead = queen;
        let mut behind = queen;
        while ahead | behind != W::NONE {
            ahead = geometry.after(ahead, axis) & empty;
            behind = geometry.before(behind, axis) & empty;
            reached = reached | ahead | behind;
        }
    }
    reached
}

#[inline]
fn moves<W: Bits>(
    from: &Cells<W>,
    geometry: &Geometry<W>,
    player: Player,
    visit: &mut impl FnMut(Cells<W>),
) {
    let each = |cells: W| cells.places().map(|place| W::FIRST.later(place));
    let empty = from.holding(EMPTY, geometry.all);
    let own = PIECES[player];
    for start in each(from.holding(own, geometry.all)) {
        let lifted = from.with(start, EMPTY);
        for stop in each(reach(geometry, start, empty)) {
            let moved = lifted.with(stop, own);
            for arrow in each(reach(geometry, stop, empty ^ start ^ stop)) {
                visit(moved.with(arrow, BLOCKED));
            }
        }
    }
}

impl Ruleset for Amazons {
    type Position = Grid;

    fn moves(&self, from: &Grid, player: Player, visit: &mut impl FnMut(Grid)) {
        moves(&from.cells, &from.geometry(), player, &mut |cells| {
            visit(from.with_cells(cells));
        });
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
        Grid::nth(self.shape, &NUMBERED, ordinal)
    }

    fn sizes(&self) -> Option<RangeInclusive<u32>> {
        self.shape.sizes()
    }

    /// Nothing passes a blocked cell, though it may pass between two that touch at a corner.
    fn split(&self, board: &Grid, visit: &mut impl FnMut(Grid)) {
        board.split(BLOCKED, &Axis::ALL, visit);
    }

    fn standard(&self, component: &Grid) -> (Grid, bool) {
        as_standard(self.oriented(component))
    }

    fn dimensions(&self, board: &Grid) -> Vec<(&'static str, i64)> {
        board.shape.dimensions()
    }
}

impl Tuning for Amazons {
    fn table(&self, _size: u32) -> Option<Box<dyn Sweeper + '_>> {
        let splitting = Splitting {
            blank: BLOCKED,
            axes: Axis::ALL.to_vec(),
            lone_cells_are_dead: true,
        };
        let rules = BoardRules {
            shape: self.shape,
            letters: LETTERS.0,
            start: &NUMBERED,
            written: &NUMBERED,
            splitting: Some(&splitting),
            symmetries: &self.symmetries,
        };
        let layout = rules.layout(Invariants::default)?;
        Some(layout.table(OnSmallBoard(Geometry::of(self.shape))))
    }

    fn sharing(&self, size: u32) -> Sharing {
        table::sharing(NUMBERED.len(), size)
    }

    fn oriented(&self, component: &Grid) -> (Grid, Sign) {
        component.cropped(BLOCKED).least_image(&self.symmetries)
    }

    fn bulk(&self, component: &Grid) -> u32 {
        component.shape.cells() - component.count(BLOCKED)
    }
}

struct OnSmallBoard(Geometry<u64>);

impl TableGame for OnSmallBoard {
    #[inline(always)]
    fn moves<const PLANES: usize>(
        &self,
        from: &Cells<u64>,
        player: Player,
        mut visit: impl FnMut(Cells<u64>),
    ) {
        moves(from, &self.0, player, &mut visit);
    }
}
