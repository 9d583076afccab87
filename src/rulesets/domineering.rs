//! Domineering. Left places a vertical domino on two free cells (`.`) and Right a horizontal one.
//! A covered or missing cell is `#`, and `|` joins the rows.

use std::ops::{Range, RangeInclusive};

use super::kit::Ruleset;
use super::kit::bitboard::{Bits, FIRST_COLUMN, low_bits};
use super::kit::letters::{
    Alphabet, BOARD_KEYS, BoardShape, MOST_CELLS, choose, count_words, words_with_tally,
};
use super::{Description, Registration, Spelling};
use crate::game::{ParseError, Player};

pub(super) fn registration() -> Registration {
    let description = Description {
        name: "domineering",
        about: "A board of up to 128 cells: Left places vertical dominoes, Right horizontal ones",
        example: "..#|...",
        keys: BOARD_KEYS,
        spelling: Spelling::BoardsWithHoles,
        revision: 1,
    };
    Registration::new(description, |variant| {
        Ok(Domineering {
            shape: BoardShape::of(variant)?,
        })
    })
}

const LETTERS: Alphabet = Alphabet(".#");

/// The rules of Domineering.
#[derive(Clone, Copy, Debug, Default)]
pub struct Domineering {
    shape: BoardShape,
}

/// A board of up to 128 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// The last cell in reading order is bit 0.
    free: u128,
    shape: BoardShape,
}

/// The cells that dominoes join to a seed. It is a macro so that it serves both 64 and 128 bits.
macro_rules! flood {
    ($seed:expr, $vertical:expr, $horizontal:expr, $width:expr) => {{
        let mut region = 0;
        let mut grown = $seed;
        let vertical = $vertical;
        let horizontal = $horizontal;
        while grown != region {
            region = grown;
            // Adding carries each cell along its whole run of horizontal neighbours.
            grown |= (grown & horizontal).wrapping_add(horizontal) ^ horizontal;
            grown |=
                (grown & vertical) << $width | grown >> $width & vertical | grown >> 1 & horizontal;
        }
        region
    }};
}

fn lowest_bit(bits: u128) -> u128 {
    bits & bits.wrapping_neg()
}

impl Board {
    fn with(self, free: u128) -> Board {
        Board { free, ..self }
    }

    pub(crate) fn width(self) -> u32 {
        self.shape.width.into()
    }

    /// The board made of these columns, counted from the left.
    pub(crate) fn columns(self, columns: Range<u32>) -> Board {
        self.of_columns(&Vec::from_iter(columns.map(Some)))
    }

    /// The board with a blocked column put in after some columns, unless it would be too large.
    pub(crate) fn with_blocked_column(self, after: u32) -> Option<Board> {
        let mut columns = Vec::from_iter((0..self.width()).map(Some));
        columns.insert(after as usize, None);
        (columns.len() * usize::from(self.shape.height) <= MOST_CELLS)
            .then(|| self.of_columns(&columns))
    }

    /// Each column is one of this board's, or is blocked.
    fn of_columns(self, columns: &[Option<u32>]) -> Board {
        let mut free = 0;
        for rows_below in (0..u32::from(self.shape.height)).rev() {
            let row = self.free >> (rows_below * self.width());
            for column in columns {
                free =
                    free << 1 | column.map_or(0, |column| row >> (self.width() - 1 - column) & 1);
            }
        }
        Board {
            free,
            shape: BoardShape {
                width: columns.len() as u8,
                ..self.shape
            },
        }
    }

    fn edge(self) -> u128 {
        FIRST_COLUMN[usize::from(self.shape.width)]
    }

    /// The lower bit of each place for a domino of `player`, and the distance to its other bit.
    #[inline]
    fn places(self, player: Player) -> (u128, u32) {
        match player {
            Player::Left => (
                self.free & self.free.unbounded_shr(self.width()),
                self.width(),
            ),
            Player::Right => (self.free & (self.free & !self.edge()) >> 1, 1),
        }
    }

    /// The free cells, of which there must be some, slid into the corner of bit 0.
    #[inline]
    fn cornered(self) -> Board {
        let mut free = self.free;
        while free & low_bits(self.width()) == 0 {
            free >>= self.width();
        }
        while free & self.edge() == 0 {
            free >>= 1;
        }
        self.with(free)
    }

    fn upside_down(self) -> Board {
        let row = |row: u32| self.free >> (row * self.width()) & low_bits(self.width());
        self.with((0..self.shape.height.into()).fold(0, |rows: u128, next| {
            rows.unbounded_shl(self.width()) | row(next)
        }))
    }

    fn half_turned(self) -> Board {
        self.with(self.free.reverse_bits() >> (128 - self.shape.cells()))
    }

    /// The free cells with rows and columns exchanged, if they fit on the same board.
    fn transposed(self) -> Option<Board> {
        let width = self.width();
        let mut free = 0;
        for row in 0..u32::from(self.shape.height) {
            for column in (self.free >> (row * width) & low_bits(width)).places() {
                if column >= self.shape.height.into() || row >= width {
                    return None;
                }
                free |= 1 << (column * width + row);
            }
        }
        Some(self.with(free))
    }

    /// The least of the four reflections.
    fn least_reflection(self) -> u128 {
        let flipped = self.upside_down();
        [self, flipped, self.half_turned(), flipped.half_turned()]
            .iter()
            .fold(u128::MAX, |least, image| least.min(image.cornered().free))
    }
}

impl Domineering {
    /// The cells of one colour of a checkerboard.
    fn dark(&self) -> u64 {
        let width = u32::from(self.shape.width);
        (0..self.shape.cells())
            .filter(|bit| (bit / width + bit % width) % 2 == 0)
            .map(|bit| 1 << bit)
            .sum()
    }
}

/// A tally, and its opposite if a reflection exchanges the colours, as it does on a board with an
/// even side.
fn mirrored(cells: u32, tally: u32) -> impl Iterator<Item = u32> {
    [tally, cells - tally]
        .into_iter()
        .take(if cells.is_multiple_of(2) && 2 * tally != cells {
            2
        } else {
            1
        })
}

impl Ruleset for Domineering {
    type Position = Board;

    #[inline]
    fn moves(&self, from: &Board, player: Player, visit: &mut impl FnMut(Board)) {
        let (lower_bits, distance) = from.places(player);
        for bit in lower_bits.places() {
            visit(from.with(from.free & !((1 | 1 << distance) << bit)));
        }
    }

    fn parse(&self, text: &str) -> Result<Board, ParseError> {
        let (shape, cells) = LETTERS.board(text)?;
        Ok(Board {
            free: cells
                .iter()
                .fold(0, |free, &cell| free << 1 | u128::from(cell == 0)),
            shape,
        })
    }

    #[inline]
    fn print(&self, board: &Board, text: &mut String) {
        let mut covered = !board.free << (128 - board.shape.cells());
        board.shape.print(text, || {
            covered = covered.rotate_left(1);
            LETTERS.letter(covered as u8 & 1)
        });
    }

    fn size(&self, board: &Board) -> u32 {
        board.shape.cells()
    }

    fn count(&self, size: u32) -> u128 {
        count_words(2, size)
    }

    #[inline]
    fn nth(&self, size: u32, ordinal: u64) -> Board {
        Board {
            free: !u128::from(ordinal) & low_bits(size),
            shape: self.shape,
        }
    }

    fn sizes(&self) -> Option<RangeInclusive<u32>> {
        self.shape.sizes()
    }

    /// The connected regions that can hold a domino.
    #[inline]
    fn split(&self, board: &Board, visit: &mut impl FnMut(Board)) {
        let [(vertical, width), (horizontal, _)] = Player::BOTH.map(|player| board.places(player));
        // Only a board of one row is 128 wide, and it has no vertical places.
        let width = width % 128;
        let mut unvisited = vertical | horizontal;
        while unvisited != 0 {
            let seed = lowest_bit(unvisited);
            let fits_a_word = width < u64::BITS && board.free <= u128::from(u64::MAX);
            let region = match fits_a_word {
                true => flood!(seed as u64, vertical as u64, horizontal as u64, width).into(),
                false => flood!(seed, vertical, horizontal, width),
            };
            visit(board.with(region).cornered());
            unvisited &= !region;
        }
    }

    fn standard(&self, component: &Board) -> (Board, bool) {
        if component.free == 0 {
            return (*component, false);
        }
        let upright = component.least_reflection();
        match component
            .cornered()
            .transposed()
            .map(Board::least_reflection)
        {
            Some(turned) if turned < upright => (component.with(turned), true),
            _ => (component.with(upright), false),
        }
    }

    #[inline]
    fn address(&self, component: &Board) -> Option<u64> {
        const CELL_BITS: u32 = u64::BITS - 2 * u8::BITS;
        let shape =
            u64::from(component.shape.height) << u8::BITS | u64::from(component.shape.width);
        (component.free < 1 << CELL_BITS).then_some(shape << CELL_BITS | component.free as u64)
    }

    /// A domino covers one cell of each colour, so it keeps the covered dark cells plus the free
    /// light ones.
    fn families(&self, size: u32) -> Vec<u64> {
        let last = if size.is_multiple_of(2) {
            size / 2
        } else {
            size
        };
        (0..=last)
            .map(|tally| mirrored(size, tally).map(|tally| choose(size, tally)).sum())
            .collect()
    }

    fn family(&self, size: u32, index: usize) -> impl Iterator<Item = (u64, Board)> {
        let light = !self.dark();
        let half = move |covered: u64, length: u32, after: u32| {
            (
                ((covered ^ light >> after) & low_bits(length) as u64).count_ones(),
                (),
            )
        };
        mirrored(size, index as u32)
            .flat_map(move |tally| words_with_tally(2, size, tally, half))
            .map(move |(ordinal, ..)| (ordinal, self.nth(size, ordinal)))
    }

    fn dimensions(&self, board: &Board) -> Vec<(&'static str, i64)> {
        board.shape.dimensions()
    }
}
