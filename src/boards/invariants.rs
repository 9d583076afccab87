//! Sums over the cells of a board that no move changes.

use super::grid::Cells;
use super::letters::Letter;

/// The total of each invariant over some cells.
pub type Tally = [u32; Invariants::MOST];

pub struct Invariant {
    pub modulus: u32,
    /// By cell, and then by letter.
    pub weights: Vec<u32>,
}

#[derive(Default)]
pub struct Invariants {
    pub letters: usize,
    pub kept: Vec<Invariant>,
}

impl Invariants {
    pub const MOST: usize = 8;

    /// One whole number, which stays below 2³¹.
    pub fn one(letters: usize, cells: u32, weight: impl Fn(u32, Letter) -> u32) -> Invariants {
        let pairs = (0..cells).flat_map(|cell| (0..letters as Letter).map(move |it| (cell, it)));
        let invariant = Invariant {
            modulus: 1 << 31,
            weights: pairs.map(|(cell, letter)| weight(cell, letter)).collect(),
        };
        Invariants {
            letters,
            kept: vec![invariant],
        }
    }

    /// The tallies of the boards on which [`Invariants::one`] has this total.
    pub fn pass_of_one(total: u32) -> Vec<Tally> {
        let mut tally = Tally::default();
        tally[0] = total;
        vec![tally]
    }

    pub fn of_cell(&self, cell: u32, letter: Letter) -> Tally {
        let unknown = cell as usize * self.letters + usize::from(letter);
        std::array::from_fn(|index| self.kept.get(index).map_or(0, |it| it.weights[unknown]))
    }

    pub fn of_board(&self, cells: &Cells<u128>, size: u32) -> Tally {
        (0..size).fold(Tally::default(), |tally, cell| {
            self.add(tally, self.of_cell(cell, cells.letter(cell)))
        })
    }

    pub fn add(&self, mut tally: Tally, more: Tally) -> Tally {
        for (index, invariant) in self.kept.iter().enumerate() {
            tally[index] = (tally[index] + more[index]) % invariant.modulus;
        }
        tally
    }
}
