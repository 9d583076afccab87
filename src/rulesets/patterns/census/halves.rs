//! The front and back halves of the positions that a census lists.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::rulesets::kit::grid::Cells;
use crate::rulesets::kit::letters::BoardShape;
use crate::rulesets::patterns::rules::Rules;
use crate::rulesets::patterns::shortcuts::{Invariants, Tally};

pub struct Half {
    /// The other half holds the first letter, whose bits are 0.
    pub cells: Cells<u64>,
    pub text: String,
    /// The place of its class.
    pub class: usize,
}

/// The halves with one tally.
pub struct Class {
    pub tally: Tally,
    pub members: Vec<usize>,
}

/// All the fronts, or all the backs, in dictionary order.
pub struct Side {
    pub halves: Vec<Half>,
    pub classes: Vec<Class>,
}

pub struct Halves {
    pub fronts: Side,
    pub backs: Side,
}

/// A position, by the places of its front and its back.
#[derive(Clone, Copy)]
pub struct Pair(pub usize, pub usize);

impl Halves {
    pub fn of(
        rules: &Rules,
        shape: BoardShape,
        front_length: u32,
        invariants: &Invariants,
    ) -> Halves {
        Halves {
            fronts: Side::of(rules, shape, 0..front_length, invariants),
            backs: Side::of(rules, shape, front_length..shape.cells(), invariants),
        }
    }

    pub fn nth(&self, ordinal: u64) -> Pair {
        let backs = self.backs.halves.len() as u64;
        Pair((ordinal / backs) as usize, (ordinal % backs) as usize)
    }

    #[inline]
    pub fn ordinal(&self, Pair(front, back): Pair) -> u64 {
        front as u64 * self.backs.halves.len() as u64 + back as u64
    }

    #[inline]
    pub fn cells(&self, Pair(front, back): Pair) -> Cells<u64> {
        let front = self.fronts.halves[front].cells.planes;
        let back = self.backs.halves[back].cells.planes;
        Cells {
            planes: std::array::from_fn(|plane| front[plane] | back[plane]),
        }
    }

    #[inline]
    pub fn print(&self, Pair(front, back): Pair, text: &mut String) {
        text.push_str(&self.fronts.halves[front].text);
        text.push_str(&self.backs.halves[back].text);
    }
}

impl Side {
    fn of(rules: &Rules, shape: BoardShape, range: Range<u32>, invariants: &Invariants) -> Side {
        let mut words = vec![(Cells::PLAIN, String::new(), Tally::default())];
        for cell in range {
            let starts_a_row = cell > 0 && cell % u32::from(shape.width) == 0;
            for (cells, text, tally) in std::mem::take(&mut words) {
                for &letter in &rules.book.start {
                    let mut text = text.clone();
                    text.extend(starts_a_row.then_some('|'));
                    text.push(rules.alphabet().letter(letter).into());
                    let tally = invariants.add(tally, invariants.of_cell(cell, letter));
                    words.push((cells.with(1 << cell, letter), text, tally));
                }
            }
        }

        let mut side = Side {
            halves: Vec::new(),
            classes: Vec::new(),
        };
        let mut places = FxHashMap::default();
        for (cells, text, tally) in words {
            let class = *places.entry(tally).or_insert_with(|| {
                let members = Vec::new();
                side.classes.push(Class { tally, members });
                side.classes.len() - 1
            });
            side.classes[class].members.push(side.halves.len());
            side.halves.push(Half { cells, text, class });
        }
        side
    }
}
