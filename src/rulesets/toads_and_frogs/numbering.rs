//! The order in which strips are listed, and their families.

use std::ops::Range;

use super::strip::{LONGEST, Strip};
use crate::boards::words::{choose, words_with_tally};

/// The powers of three.
const THREES: [u128; LONGEST + 1] = {
    let mut powers = [1; LONGEST + 1];
    let mut n = 1;
    while n <= LONGEST {
        powers[n] = 3 * powers[n - 1];
        n += 1;
    }
    powers
};

/// The numbers of toads and of frogs as one number, so that the tallies of two halves add up.
pub fn tally(toads: u32, frogs: u32) -> u32 {
    toads << u8::BITS | frogs
}

#[derive(Clone, Copy, Debug)]
pub struct StripNumbering {
    /// Whether only the strips with both a toad and a frog are numbered.
    pub mixed: bool,
}

impl StripNumbering {
    pub const ALL: StripNumbering = StripNumbering { mixed: false };

    /// The ways to fill `rest` more squares, when the letters in the bit set `seen` have occurred.
    #[inline]
    fn completions(&self, rest: usize, seen: u8) -> u128 {
        const BOTH: u8 = 0b11;
        match if self.mixed { seen } else { BOTH } {
            BOTH => THREES[rest],
            0 => THREES[rest] + 1 - (2 << rest),
            _ => THREES[rest] - (1 << rest),
        }
    }

    /// The place among the mixed strips of one whose place among all strips is `ordinal`.
    pub(super) fn mixed_ordinal(strip: Strip, ordinal: u64) -> u64 {
        // A strip that lacks frogs comes earlier if it agrees up to a square where it has an
        // earlier letter; likewise for toads.
        let length = strip.length;
        let binary = |squares: u64, until: u32| {
            (squares & !(u64::MAX << until)).reverse_bits() >> (64 - length)
        };
        let first_toad = strip.toads.trailing_zeros();
        let first_frog = strip.frogs.trailing_zeros();
        let without_frogs = binary(strip.toads, first_frog) + (2 << (length - 1 - first_frog));
        let without_toads = binary(strip.frogs, first_toad) + (1 << (length - 1 - first_toad));
        ordinal + 1 - without_frogs - without_toads
    }

    /// Moves keep the numbers of toads and frogs, and a mirror exchanges them: a family is an
    /// unordered pair.
    fn piece_counts(&self, size: u32) -> impl Iterator<Item = (u32, u32)> + use<> {
        let least = u32::from(self.mixed);
        (0..=size)
            .flat_map(move |pieces| (least..=pieces / 2).map(move |fewer| (fewer, pieces - fewer)))
    }

    /// Those of some families, in the order in which they are listed.
    pub(super) fn tallies(
        &self,
        size: u32,
        families: Range<usize>,
    ) -> impl Iterator<Item = u32> + use<> {
        let pairs = self.piece_counts(size).take(families.end);
        pairs.skip(families.start).flat_map(|(fewer, more)| {
            let both_ways = [tally(fewer, more), tally(more, fewer)].into_iter();
            both_ways.take(if fewer == more { 1 } else { 2 })
        })
    }

    pub(super) fn count_strips(&self, size: u32) -> u128 {
        if size as usize > LONGEST {
            u128::MAX
        } else {
            self.completions(size as usize, 0)
        }
    }

    pub(super) fn nth_strip(&self, size: u32, ordinal: u64) -> Strip {
        let mut digits = [0; LONGEST];
        let mut seen = 0;
        let mut ordinal = u128::from(ordinal);
        for (rest, digit) in (0..size as usize).rev().zip(&mut digits) {
            while *digit < 2 && ordinal >= self.completions(rest, seen | *digit) {
                ordinal -= self.completions(rest, seen | *digit);
                *digit += 1;
            }
            seen |= *digit;
        }
        Strip::from_digits(&digits[..size as usize])
    }

    pub(super) fn family_sizes(&self, size: u32) -> Vec<u64> {
        let strips = |(fewer, more): (u32, u32)| {
            choose(size, fewer) * choose(size - fewer, more) * if fewer == more { 1 } else { 2 }
        };
        self.piece_counts(size).map(strips).collect()
    }

    pub(super) fn strips_of_family(
        &self,
        size: u32,
        index: usize,
    ) -> impl Iterator<Item = (u64, Strip)> {
        let half = move |ordinal: u64, length: u32, after: u32| {
            let half = StripNumbering::ALL.nth_strip(length, ordinal);
            let before = size - length - after;
            let pieces = tally(half.toads.count_ones(), half.frogs.count_ones());
            (pieces, (half.toads << before, half.frogs << before))
        };
        let tallies = self.tallies(size, index..index + 1);
        let words = tallies.flat_map(move |wanted| words_with_tally(3, size, wanted, half));
        words.map(move |(ordinal, front, back)| {
            let strip = Strip {
                toads: front.0 | back.0,
                frogs: front.1 | back.1,
                length: size,
            };
            match self.mixed {
                true => (StripNumbering::mixed_ordinal(strip, ordinal), strip),
                false => (ordinal, strip),
            }
        })
    }
}
