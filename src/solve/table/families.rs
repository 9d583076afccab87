//! Sets of positions that no move leaves.
//!
//! The positions with one tally are such a set. Sets that a symmetry links are joined, so that one
//! span solves them for the price of one.
//!
//! A part's digest names its families by number. A change to the numbering needs a new revision.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::TableLayout;
use super::halves::{Class, Halves};
use crate::boards::grid::{Cells, Grid};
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

    /// The boards of one family, with their ordinals.
    pub fn boards(&self, layout: &TableLayout, family: usize) -> Vec<(u64, Cells<u64>)> {
        let Halves { fronts, backs } = &layout.halves;
        let mut boards = Vec::new();
        for front_class in &fronts.classes {
            let is_wanted = |back_class: &&Class| {
                let tally = layout.invariants.add(front_class.tally, back_class.tally);
                self.family_of[&tally] == family
            };
            let wanted = Vec::from_iter(backs.classes.iter().filter(is_wanted));
            for front in &front_class.members {
                let first = u64::from(front.rank) * backs.ranks.len() as u64;
                for back in wanted.iter().flat_map(|class| &class.members) {
                    boards.push((first + u64::from(back.rank), front.with_back(back)));
                }
            }
        }
        boards
    }

    /// In no fixed order.
    pub fn tallies(&self, families: Range<usize>) -> Vec<Tally> {
        let wanted = self.family_of.iter().filter(|it| families.contains(it.1));
        wanted.map(|(tally, _)| *tally).collect()
    }
}
