//! Games on rectangular cakes, written `HxW`. Left cuts a piece along vertical lines of its grid,
//! which divides its width, and Right along horizontal ones.

pub(super) mod cutcake;
pub(super) mod maundy_cake;

use std::ops::RangeInclusive;

use smallvec::{SmallVec, smallvec};

use crate::boards::picture::Picture;
use crate::game::{ByPlayer, ParseError, Player};
use crate::solve::Ruleset;

const LONGEST_SIDE: u32 = 200;
const MOST_PIECES: u32 = 40_000;

/// The lengths that one cut makes of a side, each with the number of pieces that have it.
type Cut = SmallVec<[(u32, u32); 2]>;

struct CakeGame {
    /// The ways to cut a side of some length.
    cuts: fn(u32) -> Vec<Cut>,
}

/// The side that each player divides: the width, and then the height.
type CakePiece = [u32; 2];

/// Each distinct piece, largest first, with its number of copies.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Pieces(SmallVec<[(CakePiece, u32); 2]>);

impl Pieces {
    fn one(piece: CakePiece) -> Pieces {
        Pieces(smallvec![(piece, 1)])
    }

    fn add(&mut self, piece: CakePiece, copies: u32) {
        match self.0.binary_search_by(|(other, _)| piece.cmp(other)) {
            Ok(place) => self.0[place].1 += copies,
            Err(place) => self.0.insert(place, (piece, copies)),
        }
    }

    fn each(&self) -> impl Iterator<Item = CakePiece> {
        self.0
            .iter()
            .flat_map(|&(piece, copies)| std::iter::repeat_n(piece, copies as usize))
    }
}

fn divisors(number: u32) -> impl Iterator<Item = u32> {
    (1..=number).filter(move |&divisor| number.is_multiple_of(divisor))
}

fn read_piece(term: &str) -> Option<CakePiece> {
    let side = |text: &str| {
        let length = text.trim().parse().ok()?;
        (1..=LONGEST_SIDE).contains(&length).then_some(length)
    };
    let (height, width) = term.split_once(['x', 'X', '×'])?;
    Some([side(width)?, side(height)?])
}

impl Ruleset for CakeGame {
    type Position = Pieces;

    fn moves(&self, from: &Pieces, player: Player, visit: &mut impl FnMut(Pieces)) {
        for (place, &(piece, _)) in from.0.iter().enumerate() {
            let mut others = from.clone();
            others.0[place].1 -= 1;
            others.0.retain(|(_, copies)| *copies > 0);
            let mut sides = ByPlayer(piece);
            for cut in (self.cuts)(sides[player]) {
                let mut next = others.clone();
                for (length, copies) in cut {
                    sides[player] = length;
                    next.add(sides.0, copies);
                }
                visit(next);
            }
        }
    }

    fn parse(&self, text: &str) -> Result<Pieces, ParseError> {
        let mut pieces = Pieces(SmallVec::new());
        let mut start = 0;
        for (earlier, term) in (0..).zip(text.split('+')) {
            let at = start + term.chars().take_while(|c| c.is_whitespace()).count();
            if earlier == MOST_PIECES {
                let cause = format!("there are more pieces than the limit of {MOST_PIECES}");
                return Err(ParseError::new(text, at, cause));
            }
            let piece = read_piece(term).ok_or_else(|| {
                let cause = format!(
                    "expected a height and a width such as 4x7, each from 1 to the limit of {LONGEST_SIDE}"
                );
                ParseError::new(text, at, cause)
            })?;
            pieces.add(piece, 1);
            start += term.chars().count() + 1;
        }
        Ok(pieces)
    }

    fn print(&self, pieces: &Pieces, text: &mut String) {
        let terms = pieces
            .each()
            .map(|[width, height]| format!("{height}x{width}"));
        text.push_str(&Vec::from_iter(terms).join(" + "));
    }

    fn size(&self, pieces: &Pieces) -> u32 {
        pieces.each().map(|[width, height]| width * height).sum()
    }

    fn count(&self, size: u32) -> u128 {
        divisors(size).count() as u128
    }

    fn nth(&self, size: u32, ordinal: u64) -> Pieces {
        let height = divisors(size).nth(ordinal as usize);
        let height = height.expect("the ordinal is below the count");
        Pieces::one([size / height, height])
    }

    fn sizes(&self) -> Option<RangeInclusive<u32>> {
        Some(1..=LONGEST_SIDE)
    }

    fn split(&self, pieces: &Pieces, visit: &mut impl FnMut(Pieces)) {
        pieces.each().map(Pieces::one).for_each(visit);
    }

    fn draw(&self, pieces: &Pieces) -> String {
        let lines = pieces
            .0
            .iter()
            .map(|([width, height], copies)| format!("{copies} of {height} high and {width} wide"));
        Vec::from_iter(lines).join("\n")
    }

    fn pictures_of(&self, pieces: &Pieces) -> Vec<Picture> {
        let cake = |[width, height]: CakePiece| vec![vec!['.'; width as usize]; height as usize];
        pieces.each().map(cake).map(Picture::Board).collect()
    }

    /// Its value takes less work than a search would.
    fn is_small(&self, _: &Pieces) -> bool {
        true
    }
}
