//! Games of Left's `x` and Right's `o` on a board with blocked cells, whose moves are no patterns.
//! They treat all directions alike, and the players differ only in their letters.

use std::marker::PhantomData;
use std::ops::RangeInclusive;

use super::bitboard::{Axis, Bits, Geometry};
use super::grid::{Cells, Grid, Letter};
use super::letters::{Alphabet, BoardShape, count_words};
use super::settings::Settings;
use super::symmetry::{Symmetry, as_standard};
use super::{Ruleset, Sharing, Sign, Sweeper, Tuning};
use crate::game::{ByPlayer, ParseError, Player};
use crate::rulesets::table::{self, BoardRules, Invariants, Splitting, TableGame};

const LETTERS: Alphabet = Alphabet(".xo#");
pub const EMPTY: Letter = 0;
pub const COLOURS: ByPlayer<Letter> = ByPlayer([1, 2]);
pub const BLOCKED: Letter = 3;

/// What tells one such game from another. A cell with no neighbour must allow no move.
pub trait TwoColourRules: Send + Sync + 'static {
    /// The letters of the boards that a census lists. No move writes any other.
    const NUMBERED: &[Letter];
    /// The directions in which cells are joined.
    const AXES: &[Axis];

    fn moves<W: Bits>(
        from: &Cells<W>,
        geometry: &Geometry<W>,
        player: Player,
        visit: impl FnMut(Cells<W>),
    );

    /// As [`Tuning::bulk`].
    fn bulk(component: &Grid) -> u32;

    /// Why a board is no position. No move may lead to such a board.
    fn fault<W: Bits>(_cells: &Cells<W>, _geometry: &Geometry<W>) -> Option<&'static str> {
        None
    }
}

pub struct TwoColours<R> {
    shape: BoardShape,
    symmetries: Vec<Symmetry>,
    rules: PhantomData<R>,
}

impl<R> TwoColours<R> {
    pub fn of(variant: &Settings) -> Result<Self, String> {
        Ok(TwoColours {
            shape: BoardShape::of(variant)?,
            symmetries: Symmetry::of_stones(COLOURS[Player::Left], COLOURS[Player::Right]),
            rules: PhantomData,
        })
    }
}

impl<R: TwoColourRules> Ruleset for TwoColours<R> {
    type Position = Grid;

    fn moves(&self, from: &Grid, player: Player, visit: &mut impl FnMut(Grid)) {
        R::moves(&from.cells, &from.geometry(), player, |cells| {
            visit(from.with_cells(cells));
        });
    }

    fn parse(&self, text: &str) -> Result<Grid, ParseError> {
        let board = Grid::read(&LETTERS, text)?;
        match R::fault(&board.cells, &board.geometry()) {
            None => Ok(board),
            Some(cause) => Err(ParseError::new(text, 0, cause)),
        }
    }

    fn print(&self, board: &Grid, text: &mut String) {
        board.print(&LETTERS, text);
    }

    fn size(&self, board: &Grid) -> u32 {
        board.shape.cells()
    }

    fn count(&self, size: u32) -> u128 {
        count_words(R::NUMBERED.len(), size)
    }

    fn nth(&self, _size: u32, ordinal: u64) -> Grid {
        Grid::nth(self.shape, R::NUMBERED, ordinal)
    }

    fn sizes(&self) -> Option<RangeInclusive<u32>> {
        self.shape.sizes()
    }

    fn split(&self, board: &Grid, visit: &mut impl FnMut(Grid)) {
        board.split(BLOCKED, R::AXES, visit);
    }

    fn standard(&self, component: &Grid) -> (Grid, bool) {
        as_standard(self.oriented(component))
    }

    fn dimensions(&self, board: &Grid) -> Vec<(&'static str, i64)> {
        board.shape.dimensions()
    }
}

impl<R: TwoColourRules> Tuning for TwoColours<R> {
    fn table(&self, _size: u32) -> Option<Box<dyn Sweeper + '_>> {
        let splitting = Splitting {
            blank: BLOCKED,
            axes: R::AXES.to_vec(),
            lone_cells_are_dead: true,
        };
        let rules = BoardRules {
            shape: self.shape,
            letters: LETTERS.0,
            start: R::NUMBERED,
            written: R::NUMBERED,
            splitting: Some(&splitting),
            symmetries: &self.symmetries,
        };
        let layout = rules.layout(Invariants::default)?;
        Some(layout.table(OnSmallBoard::<R>(Geometry::of(self.shape), PhantomData)))
    }

    fn sharing(&self, size: u32) -> Sharing {
        table::sharing(R::NUMBERED.len(), size)
    }

    fn is_legal(&self, board: &Grid) -> bool {
        R::fault(&board.cells, &board.geometry()).is_none()
    }

    fn oriented(&self, component: &Grid) -> (Grid, Sign) {
        component.cropped(BLOCKED).least_image(&self.symmetries)
    }

    fn bulk(&self, component: &Grid) -> u32 {
        R::bulk(component)
    }
}

struct OnSmallBoard<R>(Geometry<u64>, PhantomData<R>);

impl<R: TwoColourRules> TableGame for OnSmallBoard<R> {
    #[inline(always)]
    fn moves<const PLANES: usize>(
        &self,
        from: &Cells<u64>,
        player: Player,
        visit: impl FnMut(Cells<u64>),
    ) {
        R::moves(from, &self.0, player, visit);
    }

    fn is_legal(&self, cells: &Cells<u64>) -> bool {
        R::fault(cells, &self.0).is_none()
    }
}
