//! Toads and Frogs. On a strip of squares, Left moves a toad (`T`) one square to the right and
//! Right moves a frog (`F`) one square to the left, onto an empty square (`.`). With the jump, a
//! piece may instead hop over one opposing piece onto an empty square just beyond it.

use std::sync::Arc;

use super::kit::letters::{Alphabet, choose};
use super::kit::settings::{Accepts, Key};
use super::kit::{Entry, Ruleset};
use crate::game::{ByPlayer, ParseError, Player};

pub(crate) const ENTRY: Entry = Entry {
    name: "toads-and-frogs",
    about: "A strip of up to 64 squares: toads (Left) move right, frogs move left",
    example: "T.TF.",
    keys: &[
        Key { name: "jump", meaning: "Whether a piece may jump one opposing piece.", accepts: Accepts::Flag(true) },
        Key {
            name: "mixed",
            meaning: "Whether only strips with both a toad and a frog are listed.",
            accepts: Accepts::Flag(false),
        },
    ],
    revision: 1,
    build: |variant| Ok(Arc::new(ToadsAndFrogs { jump: variant.flag("jump"), mixed: variant.flag("mixed") })),
};

const LETTERS: Alphabet = Alphabet(".TF");
const LONGEST: usize = 64;

/// The powers of three.
const THREES: [u128; LONGEST + 1] = {
    let (mut powers, mut n) = ([1; LONGEST + 1], 1);
    while n <= LONGEST {
        powers[n] = 3 * powers[n - 1];
        n += 1;
    }
    powers
};

/// The rules of Toads and Frogs.
#[derive(Clone, Copy, Debug)]
pub struct ToadsAndFrogs {
    jump: bool,
    mixed: bool,
}

/// A strip of up to 64 squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(Rust, packed(4))]
pub struct Strip {
    /// Bit `i` is the square `i` places from the left end.
    toads: u64,
    frogs: u64,
    length: u32,
}

impl Strip {
    fn from_digits(digits: &[u8]) -> Strip {
        let mask = |bit: u8| digits.iter().rev().fold(0, |mask, &digit| mask << 1 | u64::from(digit >> bit & 1));
        Strip { toads: mask(0), frogs: mask(1), length: digits.len() as u32 }
    }

    fn empty(self) -> u64 {
        u64::MAX >> (64 - self.length) & !(self.toads | self.frogs)
    }

    fn pieces(self) -> ByPlayer<u64> {
        ByPlayer([self.toads, self.frogs])
    }
}

/// The squares that lie `steps` ahead of `squares`, as `player` moves.
#[inline]
fn ahead(squares: u64, player: Player, steps: u32) -> u64 {
    if player == Player::Left { squares << steps } else { squares >> steps }
}

impl ToadsAndFrogs {
    /// The game with the jump or without it.
    pub fn new(jump: bool) -> ToadsAndFrogs {
        ToadsAndFrogs { jump, mixed: false }
    }

    /// The pieces of `player` that can step, and those that can jump, onto the squares `targets`.
    #[inline]
    fn movers(&self, strip: Strip, player: Player, targets: u64) -> [u64; 2] {
        let (pieces, back) = (strip.pieces(), player.opponent());
        let jumpers = if self.jump { ahead(targets, back, 2) & ahead(pieces[back], back, 1) } else { 0 };
        [pieces[player] & ahead(targets, back, 1), pieces[player] & jumpers]
    }

    /// The ways to fill `rest` more squares, when the letters in the bit set `seen` have occurred.
    #[inline]
    fn completions(&self, rest: usize, seen: u8) -> u128 {
        match if self.mixed { seen } else { 3 } {
            3 => THREES[rest],
            0 => THREES[rest] + 1 - (2 << rest),
            _ => THREES[rest] - (1 << rest),
        }
    }

    fn ordinal(&self, digits: &[u8]) -> u64 {
        if !self.mixed {
            return digits.iter().fold(0, |ordinal, &digit| 3 * ordinal + u64::from(digit));
        }
        let (mut ordinal, mut seen) = (0, 0);
        for (rest, &digit) in (0..digits.len()).rev().zip(digits) {
            ordinal += (0..digit).map(|earlier| self.completions(rest, seen | earlier)).sum::<u128>();
            seen |= digit;
        }
        ordinal as u64
    }

    /// Moves keep the numbers of toads and frogs, and a mirror exchanges them: a family is an unordered pair.
    fn piece_counts(&self, size: u32) -> impl Iterator<Item = (u32, u32)> + use<> {
        let least = u32::from(self.mixed);
        (0..=size).flat_map(move |pieces| (least..=pieces / 2).map(move |fewer| (fewer, pieces - fewer)))
    }
}

impl Ruleset for ToadsAndFrogs {
    type Position = Strip;

    #[inline]
    fn moves(&self, from: &Strip, player: Player, visit: &mut impl FnMut(Strip)) {
        let [steppers, jumpers] = self.movers(*from, player, from.empty());
        let mut movers = steppers | jumpers;
        while movers != 0 {
            let piece = 1 << movers.trailing_zeros();
            let mut pieces = from.pieces();
            pieces[player] ^= piece | ahead(piece, player, if piece & jumpers == 0 { 1 } else { 2 });
            visit(Strip { toads: pieces[Player::Left], frogs: pieces[Player::Right], ..*from });
            movers ^= piece;
        }
    }

    fn parse(&self, text: &str) -> Result<Strip, ParseError> {
        Ok(Strip::from_digits(&LETTERS.rows(text, None, LONGEST)?[0].0))
    }

    #[inline]
    fn print(&self, strip: &Strip, text: &mut String) {
        let digit = |square: u32| (strip.toads >> square & 1 | (strip.frogs >> square & 1) << 1) as u8;
        text.extend((0..strip.length).map(|square| char::from(LETTERS.letter(digit(square)) & 0x7f)));
    }

    fn size(&self, strip: &Strip) -> u32 {
        strip.length
    }

    fn count(&self, size: u32) -> u128 {
        if size as usize > LONGEST { u128::MAX } else { self.completions(size as usize, 0) }
    }

    fn nth(&self, size: u32, ordinal: u64) -> Strip {
        let (mut digits, mut seen, mut ordinal) = ([0; LONGEST], 0, u128::from(ordinal));
        for (rest, digit) in (0..size as usize).rev().zip(&mut digits) {
            while *digit < 2 && ordinal >= self.completions(rest, seen | *digit) {
                ordinal -= self.completions(rest, seen | *digit);
                *digit += 1;
            }
            seen |= *digit;
        }
        Strip::from_digits(&digits[..size as usize])
    }

    /// A piece that can never move is a wall: what stands just ahead of it never moves either, so nothing jumps it.
    #[inline]
    fn split(&self, strip: &Strip, visit: &mut impl FnMut(Strip)) {
        let mut open = strip.empty();
        loop {
            let freed = Player::BOTH
                .iter()
                .flat_map(|&player| self.movers(*strip, player, open))
                .fold(open, |all, more| all | more);
            if std::mem::replace(&mut open, freed) == freed {
                break;
            }
        }
        while open != 0 {
            let start = open.trailing_zeros();
            let length = (open >> start).trailing_ones();
            let mask = u64::MAX >> (64 - length);
            visit(Strip { toads: strip.toads >> start & mask, frogs: strip.frogs >> start & mask, length });
            open ^= mask << start;
        }
    }

    fn standard(&self, strip: &Strip) -> (Strip, bool) {
        let reversed = |squares: u64| squares.reverse_bits() >> (64 - strip.length);
        let mirror = Strip { toads: reversed(strip.frogs), frogs: reversed(strip.toads), ..*strip };
        if mirror.pieces().0 < strip.pieces().0 { (mirror, true) } else { (*strip, false) }
    }

    fn families(&self, size: u32) -> Vec<u64> {
        let strips = |(fewer, more): (u32, u32)| {
            choose(size, fewer) * choose(size - fewer, more) * if fewer == more { 1 } else { 2 }
        };
        self.piece_counts(size).map(strips).collect()
    }

    fn family(&self, size: u32, index: usize) -> impl Iterator<Item = (u64, Strip)> {
        let both_ways = |(fewer, more): (u32, u32)| {
            [(fewer, more), (more, fewer)].into_iter().take(if fewer == more { 1 } else { 2 })
        };
        self.piece_counts(size).nth(index).into_iter().flat_map(both_ways).flat_map(move |(toads, frogs)| {
            let run = |digit: u8, length: u32| vec![digit; length as usize];
            let (mut digits, mut more) = ([run(0, size - toads - frogs), run(1, toads), run(2, frogs)].concat(), true);
            std::iter::from_fn(move || {
                let strip = more.then(|| (self.ordinal(&digits), Strip::from_digits(&digits)))?;
                more = rearrange(&mut digits);
                Some(strip)
            })
        })
    }
}

/// Steps to the next arrangement of the same digits in dictionary order, if there is one.
fn rearrange(digits: &mut [u8]) -> bool {
    let Some(pivot) = digits.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let larger = digits.iter().rposition(|&digit| digit > digits[pivot]).unwrap_or(pivot);
    digits.swap(pivot, larger);
    digits[pivot + 1..].reverse();
    true
}
