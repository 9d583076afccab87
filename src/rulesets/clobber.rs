//! Clobber. A player moves one of their stones onto an opposing stone next to it, up, down or
//! sideways, and removes that stone. Left's stones are `x`, Right's are `o`, and `|` joins the
//! rows.

use std::ops::RangeInclusive;

use super::kit::Ruleset;
use super::kit::letters::{Alphabet, BOARD_KEYS, BoardShape, count_words, nth_word};
use super::{Description, Registration, Spelling};
use crate::game::{ParseError, Player};

pub(super) fn registration() -> Registration {
    let description = Description {
        name: "clobber",
        about: "A board of up to 128 cells: Left's x and Right's o capture a neighbouring enemy",
        example: "xo.|oxo",
        keys: BOARD_KEYS,
        spelling: Spelling::Letters,
        revision: 1,
    };
    Registration::new(description, |variant| {
        Ok(Clobber {
            shape: BoardShape::of(variant)?,
        })
    })
}

const LETTERS: Alphabet = Alphabet(".xo");
const EMPTY: u8 = 0;

/// The rules of Clobber.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clobber {
    shape: BoardShape,
}

/// A board of up to 128 cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stones {
    shape: BoardShape,
    /// Each cell's place in the alphabet, in reading order.
    cells: Vec<u8>,
}

impl Ruleset for Clobber {
    type Position = Stones;

    fn moves(&self, from: &Stones, player: Player, visit: &mut impl FnMut(Stones)) {
        let own = 1 + player as u8;
        let enemy = 1 + player.opponent() as u8;
        let width = usize::from(from.shape.width);
        for cell in (0..from.cells.len()).filter(|&cell| from.cells[cell] == own) {
            let sideways = [cell.wrapping_sub(1), cell + 1]
                .into_iter()
                .filter(|next| next / width == cell / width);
            for target in sideways.chain([cell.wrapping_sub(width), cell + width]) {
                if from.cells.get(target) == Some(&enemy) {
                    let mut next = from.clone();
                    next.cells[cell] = EMPTY;
                    next.cells[target] = own;
                    visit(next);
                }
            }
        }
    }

    fn parse(&self, text: &str) -> Result<Stones, ParseError> {
        LETTERS
            .board(text)
            .map(|(shape, cells)| Stones { shape, cells })
    }

    fn print(&self, stones: &Stones, text: &mut String) {
        let mut cells = stones.cells.iter();
        stones.shape.print(text, || {
            LETTERS.letter(cells.next().copied().unwrap_or(EMPTY))
        });
    }

    fn size(&self, stones: &Stones) -> u32 {
        stones.shape.cells()
    }

    fn count(&self, size: u32) -> u128 {
        count_words(3, size)
    }

    fn nth(&self, size: u32, ordinal: u64) -> Stones {
        Stones {
            shape: self.shape,
            cells: nth_word(3, size, ordinal)
                .into_iter()
                .map(|digit| digit as u8)
                .collect(),
        }
    }

    fn sizes(&self) -> Option<RangeInclusive<u32>> {
        self.shape.sizes()
    }

    fn dimensions(&self, stones: &Stones) -> Vec<(&'static str, i64)> {
        stones.shape.dimensions()
    }
}
