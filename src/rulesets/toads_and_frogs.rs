//! Toads and Frogs. On a strip of squares, Left moves a toad (`T`) one square to the right and
//! Right moves a frog (`F`) one square to the left, onto an empty square (`.`). With the jump, a
//! piece may instead hop over one opposing piece onto an empty square just beyond it.

use std::ops::Range;

use super::kit::grid::{Cells, Letter};
use super::kit::letters::{Alphabet, BoardShape, choose, push_letters, words_with_tally};
use super::kit::settings::{Accepts, Key};
use super::kit::{Ruleset, Sweeper, Tuning};
use super::patterns::{InFamilies, Rules};
use super::table::Invariants;
use super::{Description, Registration, Spelling};
use crate::game::{ByPlayer, ParseError, Player};

pub(super) fn registration() -> Registration {
    let description = Description {
        name: "toads-and-frogs",
        about: "A strip of up to 64 squares: toads (Left) move right, frogs move left",
        example: "T.TF.",
        keys: &[
            Key::rule(
                "jump",
                "Whether a piece may jump one opposing piece.",
                Accepts::Flag(true),
            ),
            Key::new(
                "mixed",
                "Whether only strips with both a toad and a frog are listed.",
                Accepts::Flag(false),
            ),
        ],
        spelling: Spelling::Letters,
        revision: 1,
    };
    Registration::new(description, |variant| {
        Ok(ToadsAndFrogs {
            jump: variant.flag("jump"),
            mixed: variant.flag("mixed"),
        })
    })
}

const LETTERS: Alphabet = Alphabet(".TF");
const LONGEST: usize = 64;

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

/// The last squares of a strip, which decide its place within a page of the memo.
const ENDING_SQUARES: u32 = 5;
const ENDING_MASK: usize = (1 << ENDING_SQUARES) - 1;
/// The bits that hold a count of an ending's toads or frogs, and a place among the at most 30
/// endings with those counts.
const COUNT_BITS: u32 = 3;
const PLACE_BITS: u32 = 5;
const ENDING_BITS: u32 = 2 * COUNT_BITS + PLACE_BITS;
/// The most squares before the ending of a strip that has an address.
const FRONT_SQUARES: u32 = 24;

/// For an ending's frogs and below those its toads: their two counts, and below those its place.
const ENDINGS: [u16; 1 << (2 * ENDING_SQUARES)] = {
    let mut endings = [0; 1 << (2 * ENDING_SQUARES)];
    let mut places_taken = [0; 1 << (2 * COUNT_BITS)];
    let mut squares = 0;
    while squares < endings.len() {
        let toads = squares & ENDING_MASK;
        let frogs = squares >> ENDING_SQUARES;
        let counts = (toads.count_ones() << COUNT_BITS | frogs.count_ones()) as usize;
        if toads & frogs == 0 {
            endings[squares] = (counts as u16) << PLACE_BITS | places_taken[counts];
            places_taken[counts] += 1;
        }
        squares += 1;
    }
    endings
};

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

/// The numbers of toads and of frogs as one number, so that the tallies of two halves add up.
fn tally(toads: u32, frogs: u32) -> u32 {
    toads << u8::BITS | frogs
}

/// The rules of Toads and Frogs.
#[derive(Clone, Copy, Debug)]
pub struct ToadsAndFrogs {
    jump: bool,
    mixed: bool,
}

/// A strip of up to 64 squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Strip {
    /// Bit `i` is the square `i` places from the left end.
    toads: u64,
    frogs: u64,
    length: u32,
}

impl Strip {
    fn from_digits(digits: &[u8]) -> Strip {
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
    if player == Player::Left {
        squares << steps
    } else {
        squares >> steps
    }
}

/// From a square on, how many come before the first toad that has a frog behind it. With no jump,
/// neither of the two is ever passed, and they only move apart.
fn squares_before_parting(strip: &Strip, start: u32) -> u32 {
    let frogs = strip.frogs >> start;
    let past_first_frog = !(frogs ^ frogs.wrapping_sub(1));
    (strip.toads >> start & past_first_frog).trailing_zeros()
}

impl ToadsAndFrogs {
    /// The game with the jump or without it.
    pub fn new(jump: bool) -> ToadsAndFrogs {
        ToadsAndFrogs { jump, mixed: false }
    }

    /// The pieces of `player` that can step, and those that can jump, onto the squares `targets`.
    #[inline]
    fn movers(&self, strip: Strip, player: Player, targets: u64) -> [u64; 2] {
        let pieces = strip.pieces();
        let back = player.opponent();
        let jumpers = if self.jump {
            ahead(targets, back, 2) & ahead(pieces[back], back, 1)
        } else {
            0
        };
        [
            pieces[player] & ahead(targets, back, 1),
            pieces[player] & jumpers,
        ]
    }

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
    fn mixed_ordinal(strip: Strip, ordinal: u64) -> u64 {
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
    fn tallies(&self, size: u32, families: Range<usize>) -> impl Iterator<Item = u32> + use<> {
        let pairs = self.piece_counts(size).take(families.end);
        pairs.skip(families.start).flat_map(|(fewer, more)| {
            let both_ways = [tally(fewer, more), tally(more, fewer)].into_iter();
            both_ways.take(if fewer == more { 1 } else { 2 })
        })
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
            pieces[player] ^=
                piece | ahead(piece, player, if piece & jumpers == 0 { 1 } else { 2 });
            visit(Strip {
                toads: pieces[Player::Left],
                frogs: pieces[Player::Right],
                ..*from
            });
            movers ^= piece;
        }
    }

    fn parse(&self, text: &str) -> Result<Strip, ParseError> {
        Ok(Strip::from_digits(&LETTERS.rows(text, None, LONGEST)?[0].0))
    }

    #[inline]
    fn print(&self, strip: &Strip, text: &mut String) {
        // Eight squares at a time: each bit is spread to a byte, which then turns a dot into its
        // letter.
        let [dot, toad, frog] = [0, 1, 2].map(|digit| u64::from(LETTERS.letter(digit)));
        let mut letters = [0; LONGEST];
        for (first, eight) in (0..strip.length)
            .step_by(8)
            .zip(letters.chunks_exact_mut(8))
        {
            let bytes = dot * EACH_BYTE
                + (toad - dot) * bits_as_bytes(strip.toads >> first)
                + (frog - dot) * bits_as_bytes(strip.frogs >> first);
            eight.copy_from_slice(&bytes.to_le_bytes());
        }
        push_letters(text, &letters[..strip.length as usize]);
    }

    fn size(&self, strip: &Strip) -> u32 {
        strip.length
    }

    fn count(&self, size: u32) -> u128 {
        if size as usize > LONGEST {
            u128::MAX
        } else {
            self.completions(size as usize, 0)
        }
    }

    fn nth(&self, size: u32, ordinal: u64) -> Strip {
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

    /// A piece that can never move is a wall: what stands just ahead of it never moves either, so
    /// nothing jumps it. Without the jump, a strip also parts between a frog and a later toad.
    #[inline]
    fn split(&self, strip: &Strip, visit: &mut impl FnMut(Strip)) {
        let grow = |open: u64| {
            let [a, b] = self.movers(*strip, Player::Left, open);
            let [c, d] = self.movers(*strip, Player::Right, open);
            open | a | b | c | d
        };
        // Several rounds at once cost less than asking after each whether it was the last.
        let mut open = grow(grow(grow(strip.empty())));
        while open != grow(open) {
            open = grow(grow(grow(open)));
        }
        while open != 0 {
            let start = open.trailing_zeros();
            let mut length = (open >> start).trailing_ones();
            if !self.jump {
                length = length.min(squares_before_parting(strip, start));
            }
            let mask = u64::MAX >> (64 - length);
            visit(Strip {
                toads: strip.toads >> start & mask,
                frogs: strip.frogs >> start & mask,
                length,
            });
            open ^= mask << start;
        }
    }

    fn standard(&self, strip: &Strip) -> (Strip, bool) {
        let reversed = |squares: u64| squares.reverse_bits() >> (64 - strip.length);
        let mirror = Strip {
            toads: reversed(strip.frogs),
            frogs: reversed(strip.toads),
            ..*strip
        };
        if mirror.pieces().0 < strip.pieces().0 {
            (mirror, true)
        } else {
            (*strip, false)
        }
    }

    /// The strips of one family that differ only in their last five squares are consecutive.
    #[inline]
    fn address(&self, strip: &Strip) -> Option<u64> {
        let front = strip.length.saturating_sub(ENDING_SQUARES);
        (front <= FRONT_SQUARES).then(|| {
            let front_mask = (1 << front) - 1;
            let ending =
                ENDINGS[(strip.toads >> front | strip.frogs >> front << ENDING_SQUARES) as usize];
            let with_toads = u64::from(strip.length) << FRONT_SQUARES | strip.toads & front_mask;
            let with_frogs = with_toads << FRONT_SQUARES | strip.frogs & front_mask;
            with_frogs << ENDING_BITS | u64::from(ending)
        })
    }

    fn families(&self, size: u32) -> Vec<u64> {
        let strips = |(fewer, more): (u32, u32)| {
            choose(size, fewer) * choose(size - fewer, more) * if fewer == more { 1 } else { 2 }
        };
        self.piece_counts(size).map(strips).collect()
    }

    fn family(&self, size: u32, index: usize) -> impl Iterator<Item = (u64, Strip)> {
        self.tallies(size, index..index + 1)
            .flat_map(move |wanted| {
                let half = move |ordinal: u64, length: u32, after: u32| {
                    let half = ToadsAndFrogs::new(true).nth(length, ordinal);
                    let before = size - length - after;
                    (
                        tally(half.toads.count_ones(), half.frogs.count_ones()),
                        (half.toads << before, half.frogs << before),
                    )
                };
                words_with_tally(3, size, wanted, half).map(move |(ordinal, front, back)| {
                    let strip = Strip {
                        toads: front.0 | back.0,
                        frogs: front.1 | back.1,
                        length: size,
                    };
                    (
                        if self.mixed {
                            ToadsAndFrogs::mixed_ordinal(strip, ordinal)
                        } else {
                            ordinal
                        },
                        strip,
                    )
                })
            })
    }
}

impl Tuning for ToadsAndFrogs {
    fn table(&self, size: u32) -> Option<Box<dyn Sweeper + '_>> {
        let kinds = 1 + usize::from(self.jump);
        let toads = &["T. -> .T", "TF. -> .FT"][..kinds];
        let frogs = &[".F -> F.", ".TF -> FT."][..kinds];
        let rules = Rules::built_in(&LETTERS, ByPlayer([(toads, &[(0, 1)]), (frogs, &[(0, 1)])]));
        let weight = |_, letter: Letter| [0, tally(1, 0), tally(0, 1)][usize::from(letter)];
        let shape = BoardShape::row(size as u8);
        let layout = rules.layout(shape, || Invariants::one(LETTERS.0.len(), size, weight))?;
        let among_mixed = move |place, cells: &Cells<u64>| {
            let [toads, frogs, _] = cells.planes;
            let strip = Strip {
                toads,
                frogs,
                length: size,
            };
            ToadsAndFrogs::mixed_ordinal(strip, place)
        };
        Some(layout.table(InFamilies {
            moves: rules.placed_moves(shape),
            totals: move |families| self.tallies(size, families).collect(),
            renumber: self.mixed.then_some(among_mixed),
        }))
    }

    fn is_small(&self, strip: &Strip) -> bool {
        strip.length <= 12
    }
}
