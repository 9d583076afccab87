//! Sets of positions that no move leaves.
//!
//! The positions with one tally are such a set. Sets that a symmetry links are joined, so that one
//! chunk solves them for the price of one.
//!
//! A part's digest names its families by number. A change to the numbering needs a new revision.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::halves::{Halves, Pair};
use super::images::Image;
use crate::rulesets::patterns::shortcuts::{Invariants, Tally};

pub struct Families {
    pub sizes: Vec<u64>,
    /// By the class of the front, and then that of the back.
    family_of: Vec<Vec<usize>>,
}

impl Families {
    pub fn of(halves: &Halves, size: u32, invariants: &Invariants, images: &[Image]) -> Families {
        let mut known: FxHashMap<Tally, usize> = FxHashMap::default();
        let mut sizes = Vec::new();
        let mut family_of = Vec::new();
        for front in &halves.fronts.classes {
            let mut row = Vec::new();
            for back in &halves.backs.classes {
                let tally = invariants.add(front.tally, back.tally);
                if !known.contains_key(&tally) {
                    let first = halves.cells(Pair(front.members[0], back.members[0]));
                    let of_image =
                        |image: &Image| invariants.of_board(&image.of_cells(&first), size);
                    for linked in images.iter().map(of_image).chain([tally]) {
                        known.entry(linked).or_insert(sizes.len());
                    }
                    sizes.push(0);
                }
                let family = known[&tally];
                sizes[family] += front.members.len() as u64 * back.members.len() as u64;
                row.push(family);
            }
            family_of.push(row);
        }
        Families { sizes, family_of }
    }

    /// Visits the positions of some families, in the order of their fronts.
    pub fn visit<E>(
        &self,
        halves: &Halves,
        families: Range<usize>,
        mut visit: impl FnMut(Pair) -> Result<(), E>,
    ) -> Result<(), E> {
        let wanted_classes = |row: &Vec<usize>| {
            let classes = halves.backs.classes.iter().zip(row);
            let wanted = classes.filter(|(_, family)| families.contains(family));
            Vec::from_iter(wanted.map(|(class, _)| class))
        };
        let back_classes = Vec::from_iter(self.family_of.iter().map(wanted_classes));
        for (front, half) in halves.fronts.halves.iter().enumerate() {
            for class in &back_classes[half.class] {
                for &back in &class.members {
                    visit(Pair(front, back))?;
                }
            }
        }
        Ok(())
    }
}
