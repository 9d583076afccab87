//! Sets of positions that no move leaves.
//!
//! The positions with one tally are such a set. Sets that a symmetry links are joined, so that one
//! span solves them for the price of one.
//!
//! A part's digest names its families by number. A change to the numbering needs a new revision.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::TableLayout;
use crate::boards::grid::Grid;
use crate::boards::invariants::Tally;
use crate::boards::shape::BoardShape;
use crate::boards::symmetry::Symmetry;

pub struct Families {
    pub sizes: Vec<u64>,
    family_of: FxHashMap<Tally, usize>,
}

impl Families {
    pub fn of(layout: &TableLayout, shape: BoardShape, symmetries: &[Symmetry]) -> Families {
        let TableLayout {
            halves, invariants, ..
        } = layout;
        let mut family_of: FxHashMap<Tally, usize> = FxHashMap::default();
        let mut sizes = Vec::new();
        for front in &halves.fronts.classes {
            for back in &halves.backs.classes {
                let tally = invariants.add(front.tally, back.tally);
                if !family_of.contains_key(&tally) {
                    let cells = front.members[0].with_back(&back.members[0]).widened();
                    let first = Grid { shape, cells };
                    let images = symmetries.iter().map(|symmetry| first.image(symmetry));
                    let linked = images
                        .filter(|image| image.shape == shape)
                        .map(|image| invariants.of_board(&image.cells, shape.cells()));
                    for linked in linked.chain([tally]) {
                        family_of.entry(linked).or_insert(sizes.len());
                    }
                    sizes.push(0);
                }
                sizes[family_of[&tally]] += front.members.len() as u64 * back.members.len() as u64;
            }
        }
        Families { sizes, family_of }
    }

    /// In no fixed order.
    pub fn tallies(&self, families: Range<usize>) -> Vec<Tally> {
        let wanted = self.family_of.iter().filter(|it| families.contains(it.1));
        wanted.map(|(tally, _)| *tally).collect()
    }
}
