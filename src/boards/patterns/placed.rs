//! The moves of a game on one small shape of board.

use smallvec::SmallVec;

use super::matcher::Matcher;
use super::rewrite::{Effect, Rewrite};
use crate::boards::bitboard::{Bits, Geometry};
use crate::boards::grid::Cells;
use crate::boards::shape::BoardShape;
use crate::game::{ByPlayer, Player};

pub struct PlacedMoves {
    geometry: Geometry<u64>,
    literal: ByPlayer<Vec<Literal>>,
    /// For the other rewrites that fit the board, if there are any.
    others: ByPlayer<Option<Matcher>>,
}

/// A rewrite that names the letter in each of its cells, before and after. Wherever it lies, it
/// flips the same bits.
struct Literal {
    /// The cells at which it can start.
    starts: u64,
    /// For each cell: how far it is from the start, and the board that has its letter everywhere.
    tests: SmallVec<[(u32, Cells<u64>); 3]>,
    flips: Cells<u64>,
}

/// The cells at which a rewrite can start.
fn starts(rewrite: &Rewrite, geometry: &Geometry<u64>) -> u64 {
    let Geometry { all, .. } = *geometry;
    let mut room = match rewrite.ends_at_edge {
        true => all & !geometry.before(all, rewrite.axis),
        false => all,
    };
    for _ in 1..rewrite.cells.len() {
        room = geometry.before(room, rewrite.axis);
    }
    match rewrite.starts_at_edge {
        true => room & !geometry.after(all, rewrite.axis),
        false => room,
    }
}

impl Literal {
    /// The rewrite must fit the board.
    fn of(rewrite: &Rewrite, geometry: &Geometry<u64>) -> Option<Literal> {
        let mut literal = Literal {
            starts: starts(rewrite, geometry),
            tests: SmallVec::new(),
            flips: Cells::PLAIN,
        };
        for (number, &(test, effect)) in (0..).zip(&rewrite.cells) {
            let distance = number * geometry.stride(rewrite.axis);
            let before = test.only()?;
            let after = match effect {
                Effect::Keep => before,
                Effect::Write(letter) => letter,
                Effect::Copy(_) => return None,
            };
            let everywhere = Cells::PLAIN.with(u64::MAX, before);
            literal.tests.push((distance, everywhere));
            literal.flips = literal.flips.with(1 << distance, before ^ after);
        }
        (!rewrite.changes_neighbours()).then_some(literal)
    }
}

impl PlacedMoves {
    /// The rewrites must be sorted.
    pub fn new(rewrites: &ByPlayer<Vec<Rewrite>>, shape: BoardShape) -> PlacedMoves {
        let geometry = Geometry::of(shape);
        let mut literal = ByPlayer::<Vec<Literal>>::default();
        let others = ByPlayer::new(|player| {
            let mut others = Vec::new();
            let fits = |rewrite: &&Rewrite| starts(rewrite, &geometry) != 0;
            for rewrite in rewrites[player].iter().filter(fits) {
                match Literal::of(rewrite, &geometry) {
                    Some(known) => literal[player].push(known),
                    None => others.push(rewrite.clone()),
                }
            }
            (!others.is_empty()).then(|| Matcher::new(&others))
        });
        PlacedMoves {
            geometry,
            literal,
            others,
        }
    }

    /// Only the first `PLANES` planes of the board have a bit set.
    #[inline(always)]
    pub fn moves<const PLANES: usize>(
        &self,
        from: &Cells<u64>,
        player: Player,
        mut visit: impl FnMut(Cells<u64>),
    ) {
        for literal in &self.literal[player] {
            let mut starts = literal.starts;
            for (distance, wanted) in &literal.tests {
                for plane in 0..PLANES {
                    starts &= !(from.planes[plane] ^ wanted.planes[plane]).wrapping_shr(*distance);
                }
            }
            for start in starts.places() {
                let flipped = |it: usize| from.planes[it] ^ literal.flips.planes[it] << start;
                let planes = std::array::from_fn(flipped);
                visit(Cells { planes }.within::<PLANES>());
            }
        }
        if let Some(matcher) = &self.others[player] {
            matcher.moves(from, &self.geometry, &mut visit);
        }
    }
}
