//! A strip as two sets of bits, and its text.

use crate::boards::letters::Alphabet;
use crate::boards::shape::push_letters;
use crate::game::ByPlayer;

pub const LETTERS: Alphabet = Alphabet(".TF");
pub const LONGEST: usize = 64;

/// A strip of up to 64 squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Strip {
    /// Bit `i` is the square `i` places from the left end.
    pub(super) toads: u64,
    pub(super) frogs: u64,
    pub(super) length: u32,
}

impl Strip {
    pub(super) fn from_digits(digits: &[u8]) -> Strip {
        let mask = |bit: u8| {
            digits
                .iter()
                .rev()
                .fold(0, |mask, &digit| mask << 1 | u64::from(digit >> bit & 1))
        };
        Strip {
            toads: mask(0),
            frogs: mask(1),
            length: digits.len() as u32,
        }
    }

    pub(super) fn empty(self) -> u64 {
        u64::MAX >> (64 - self.length) & !(self.toads | self.frogs)
    }

    pub(super) fn pieces(self) -> ByPlayer<u64> {
        ByPlayer([self.toads, self.frogs])
    }

    #[inline]
    pub(super) fn print(self, text: &mut String) {
        // Eight squares at a time: each bit is spread to a byte, which then turns a dot into its
        // letter.
        let [dot, toad, frog] = [0, 1, 2].map(|digit| u64::from(LETTERS.letter(digit)));
        let mut letters = [0; LONGEST];
        for (first, eight) in (0..self.length).step_by(8).zip(letters.chunks_exact_mut(8)) {
            let bytes = dot * EACH_BYTE
                + (toad - dot) * bits_as_bytes(self.toads >> first)
                + (frog - dot) * bits_as_bytes(self.frogs >> first);
            eight.copy_from_slice(&bytes.to_le_bytes());
        }
        push_letters(text, &letters[..self.length as usize]);
    }
}

/// Each of the eight lowest bits as a byte of its own, which is 0 or 1.
#[inline]
fn bits_as_bytes(bits: u64) -> u64 {
    const OWN_BIT_OF_EACH_BYTE: u64 = 0x8040_2010_0804_0201;
    let own_bits = (u64::from(bits as u8) * EACH_BYTE) & OWN_BIT_OF_EACH_BYTE;
    // Adding 127 carries into the top bit of each byte that is not 0.
    (own_bits + 127 * EACH_BYTE) >> 7 & EACH_BYTE
}

/// A byte times this is eight copies of it.
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
