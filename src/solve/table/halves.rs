//! The front and back halves of the positions that a census lists.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::BoardRules;
use super::slots::{Address, Berth, Slots};
use crate::boards::grid::Cells;
use crate::boards::invariants::{Invariants, Tally};

/// Room for 17 letters, each after a bar. A text is copied with its padding, as a few words.
pub(super) const PADDED_TEXT: usize = 48;

#[derive(Clone, Copy)]
pub struct Half {
    /// The other half holds the first letter, whose bits are 0.
    pub cells: Cells<u64>,
    pub(super) text: [u8; PADDED_TEXT],
    pub(super) address: Address,
    /// Only a back has one.
    pub(super) berth: Berth,
    /// Its place in dictionary order, among the listed halves.
    pub(super) rank: u32,
}

/// The halves with one tally, in dictionary order.
pub struct Class {
    pub tally: Tally,
    pub members: Vec<Half>,
}

/// All the fronts, or all the backs.
pub struct HalfList {
    /// In the order of their first members.
    pub classes: Vec<Class>,
    /// By rank: the place of a half's class, and its place in that class.
    pub(super) ranks: Vec<(usize, usize)>,
    pub(super) text_length: usize,
}

pub struct Halves {
    pub fronts: HalfList,
    pub backs: HalfList,
}

impl Halves {
    pub(super) fn of(rules: &BoardRules<'_>, slots: &Slots, invariants: &Invariants) -> Halves {
        let side = |cells: Range<u32>| HalfList::of(rules, cells, slots, invariants);
        Halves {
            fronts: side(0..rules.front_length()),
            backs: side(rules.front_length()..rules.shape.cells()),
        }
    }
}

impl Half {
    #[inline(always)]
    pub fn with_back(&self, back: &Half) -> Cells<u64> {
        Cells {
            planes: std::array::from_fn(|it| self.cells.planes[it] | back.cells.planes[it]),
        }
    }
}

impl HalfList {
    fn of(
        rules: &BoardRules<'_>,
        cells: Range<u32>,
        slots: &Slots,
        invariants: &Invariants,
    ) -> HalfList {
        let empty = Half {
            cells: Cells::PLAIN,
            text: [b'|'; PADDED_TEXT],
            address: Address::default(),
            berth: Berth::default(),
            rank: 0,
        };
        let mut words = vec![(empty, Tally::default())];
        let mut text_length = 0;
        for cell in cells {
            let starts_a_row = cell > 0 && cell % u32::from(rules.shape.width) == 0;
            text_length += usize::from(starts_a_row) + 1;
            let shorter = std::mem::take(&mut words);
            words.reserve_exact(shorter.len() * rules.start.len());
            for (half, tally) in shorter {
                for &letter in rules.start {
                    let mut longer = half;
                    longer.cells = half.cells.with(1 << cell, letter);
                    longer.text[text_length - 1] = rules.letters.as_bytes()[usize::from(letter)];
                    longer.address = half.address.plus(Address::of_cell(rules, cell, letter));
                    let tally = invariants.add(tally, invariants.of_cell(cell, letter));
                    words.push((longer, tally));
                }
            }
        }

        let mut classes = Vec::new();
        let mut ranks = Vec::new();
        let mut places = FxHashMap::default();
        for (rank, (mut half, tally)) in (0..).zip(words) {
            let class = *places.entry(tally).or_insert_with(|| {
                let members = Vec::new();
                classes.push(Class { tally, members });
                classes.len() - 1
            });
            half.rank = rank;
            half.berth = slots.berth(half.address.back);
            ranks.push((class, classes[class].members.len()));
            classes[class].members.push(half);
        }
        HalfList {
            classes,
            ranks,
            text_length,
        }
    }

    /// The half of a rank, as a list of one.
    #[inline]
    pub(super) fn at(&self, rank: usize) -> &[Half] {
        let (class, place) = self.ranks[rank];
        &self.classes[class].members[place..=place]
    }
}
