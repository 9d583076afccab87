//! The letters that one cell of a pattern accepts.

use crate::boards::bitboard::Bits;
use crate::boards::grid::Cells;
use crate::boards::letters::Letter;
use crate::boards::symmetry::LetterMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LetterSet(u8);

impl LetterSet {
    pub const EMPTY: LetterSet = LetterSet(0);

    pub fn of(letters: impl IntoIterator<Item = Letter>) -> LetterSet {
        letters.into_iter().fold(LetterSet::EMPTY, LetterSet::with)
    }

    pub fn with(self, letter: Letter) -> LetterSet {
        LetterSet(self.0 | 1 << letter)
    }

    pub fn has(self, letter: Letter) -> bool {
        self.0 >> letter & 1 == 1
    }

    #[inline]
    pub fn letters(self) -> impl Iterator<Item = Letter> {
        u64::from(self.0).places().map(|place| place as Letter)
    }

    /// The letter, if there is just one.
    #[inline]
    pub fn only(self) -> Option<Letter> {
        let is_single = self.0 != 0 && self.0 & (self.0 - 1) == 0;
        is_single.then(|| self.0.trailing_zeros() as Letter)
    }

    pub fn image(self, map: &LetterMap) -> LetterSet {
        LetterSet::of(self.letters().map(|letter| map[usize::from(letter)]))
    }

    /// Those of some cells that hold one of the letters.
    #[inline]
    pub fn found_in<W: Bits>(self, cells: &Cells<W>, among: W) -> W {
        self.letters().fold(W::NONE, |found, letter| {
            found | cells.holding(letter, among)
        })
    }
}
