//! Where a board's value is kept.
//!
//! The boards with one front, and with backs of one tally, are in one family. They share a shelf,
//! which is made when the first of them is needed. So a chunk fills the shelves that it has, and
//! neighbouring positions are neighbours in memory.

use rustc_hash::FxHashMap;

use crate::game::Value;
use crate::rulesets::kit::bitboard::Bits;
use crate::rulesets::kit::grid::{Cells, Letter};
use crate::rulesets::patterns::shortcuts::{Invariants, Tally};

/// The shelves of one chunk.
pub struct Shelves {
    /// By class and then by front, where a shelf starts. 0 until it is made.
    starts: Vec<Vec<usize>>,
    /// The first belongs to no shelf.
    pub values: Vec<Option<Value>>,
}

pub struct Slots {
    front_length: u32,
    fronts: usize,
    /// The bits of a half as digits, in the base that is the number of letters.
    as_digits: Vec<u32>,
    /// By the number of a back: the class of its tally, and its place within that class.
    backs: Vec<(u32, u32)>,
    class_sizes: Vec<u32>,
}

impl Slots {
    pub fn of(letters: usize, size: u32, front_length: u32, invariants: &Invariants) -> Slots {
        let base = letters as u32;
        let as_digits = (0..1u64 << front_length)
            .map(|bits| bits.places().map(|place| base.pow(place)).sum())
            .collect();

        // The first cell is the lowest digit.
        let mut tallies = vec![Tally::default()];
        for cell in (front_length..size).rev() {
            for tally in std::mem::take(&mut tallies) {
                let with = |letter| invariants.add(tally, invariants.of_cell(cell, letter));
                tallies.extend((0..letters as Letter).map(with));
            }
        }
        let mut classes = FxHashMap::default();
        let mut class_sizes = Vec::new();
        let mut backs = Vec::new();
        for tally in tallies {
            let class = *classes.entry(tally).or_insert_with(|| {
                class_sizes.push(0);
                class_sizes.len() - 1
            });
            backs.push((class as u32, class_sizes[class]));
            class_sizes[class] += 1;
        }
        Slots {
            front_length,
            fronts: letters.pow(front_length),
            as_digits,
            backs,
            class_sizes,
        }
    }

    pub fn empty_shelves(&self) -> Shelves {
        Shelves {
            starts: vec![Vec::new(); self.class_sizes.len()],
            values: vec![None],
        }
    }

    /// The place of a board in `shelves.values`.
    #[inline(always)]
    pub fn place(&self, cells: &Cells<u64>, shelves: &mut Shelves) -> usize {
        let front_mask = (1 << self.front_length) - 1;
        let mut front = 0;
        let mut back = 0;
        for (bit, plane) in cells.planes.into_iter().enumerate() {
            front += (self.as_digits[(plane & front_mask) as usize] as usize) << bit;
            back += (self.as_digits[(plane >> self.front_length) as usize] as usize) << bit;
        }
        let (class, place) = self.backs[back];
        let start = match shelves.starts[class as usize].get(front) {
            Some(&start) if start != 0 => start,
            _ => self.make_shelf(class as usize, front, shelves),
        };
        start + place as usize
    }

    #[cold]
    fn make_shelf(&self, class: usize, front: usize, shelves: &mut Shelves) -> usize {
        let start = shelves.values.len();
        let length = self.class_sizes[class] as usize;
        shelves.values.resize(start + length, None);
        let starts = &mut shelves.starts[class];
        if starts.is_empty() {
            *starts = vec![0; self.fronts];
        }
        starts[front] = start;
        start
    }
}
