//! Finding the sums over the cells of a board that no move changes.
//!
//! Give each pair of a cell and a letter an unknown weight. That a placed rewrite keeps the total
//! weight is some linear equations, so the weights that every move keeps are a null space. It is
//! taken modulo a large prime, which finds counts of pieces, and modulo 2 and 3, which find
//! parities and the like.

use rustc_hash::FxHashSet;

use super::rewrite::{Effect, Rewrite};
use super::rules::Rules;
use crate::boards::bitboard::{Axis, Bits, Geometry};
use crate::boards::invariants::{Invariant, Invariants, Tally};
use crate::boards::letters::Letter;
use crate::boards::shape::BoardShape;

const PRIMES: [u32; 3] = [(1 << 31) - 1, 2, 3];
/// Of the solutions modulo one prime, this many are tried.
const MOST_TRIED: usize = 16;
/// More tallies than this would cut a census into sets too small to be worth listing.
const MOST_TALLIES: usize = 1024;

/// The board has at most 64 cells.
pub fn invariants(rules: &Rules, shape: BoardShape) -> Invariants {
    let letters = rules.book.letters.len();
    let mut equations = Equations::new(shape, letters);
    for rewrite in rules.rewrites.0.iter().flatten() {
        equations.add_placements(rewrite);
    }
    let mut invariants = Invariants {
        letters,
        kept: Vec::new(),
    };
    let mut tallies = 1;
    for modulus in PRIMES {
        for weights in equations.null_space(modulus).into_iter().take(MOST_TRIED) {
            if invariants.kept.len() == Invariants::MOST {
                return invariants;
            }
            invariants.kept.push(Invariant { modulus, weights });
            match count_tallies(&invariants, shape.cells()) {
                Some(more) if more > tallies => tallies = more,
                _ => drop(invariants.kept.pop()),
            }
        }
    }
    invariants
}

/// Among all boards, unless there are too many.
fn count_tallies(invariants: &Invariants, size: u32) -> Option<usize> {
    let mut tallies = FxHashSet::from_iter([Tally::default()]);
    for cell in 0..size {
        for tally in std::mem::take(&mut tallies) {
            let with = |letter| invariants.add(tally, invariants.of_cell(cell, letter));
            tallies.extend((0..invariants.letters as Letter).map(with));
        }
        if tallies.len() > MOST_TALLIES {
            return None;
        }
    }
    Some(tallies.len())
}

/// A coefficient, times the weight of a letter in a cell.
type WeightedLetter = (i32, u32, Letter);

/// Each row is the coefficients of a sum of weights that must be 0.
struct Equations {
    geometry: Geometry<u64>,
    letters: usize,
    unknowns: usize,
    rows: FxHashSet<Vec<i32>>,
}

impl Equations {
    fn new(shape: BoardShape, letters: usize) -> Equations {
        let mut equations = Equations {
            geometry: Geometry::of(shape),
            letters,
            unknowns: shape.cells() as usize * letters,
            rows: FxHashSet::default(),
        };
        // Adding a constant to all the weights of one cell tells no boards apart.
        for cell in 0..shape.cells() {
            equations.add([(1, cell, 0)]);
        }
        equations
    }

    fn add(&mut self, terms: impl IntoIterator<Item = WeightedLetter>) {
        let mut row = vec![0; self.unknowns];
        for (coefficient, cell, letter) in terms {
            row[cell as usize * self.letters + usize::from(letter)] += coefficient;
        }
        self.rows.insert(row);
    }

    /// A test of the edge is passed over, which can only add equations.
    fn add_placements(&mut self, rewrite: &Rewrite) {
        let geometry = self.geometry;
        let stride = geometry.stride(rewrite.axis);
        let length = rewrite.cells.len() as u32;
        let firsts = (1..length).fold(geometry.all, |room, _| geometry.before(room, rewrite.axis));
        for first in firsts.places() {
            let cells = Vec::from_iter((0..length).map(|number| first + number * stride));
            self.add_matched(rewrite, &cells);
            if rewrite.changes_neighbours() {
                let matched: u64 = cells.iter().map(|cell| 1 << cell).sum();
                for cell in (geometry.beside(matched, &Axis::ORTHOGONAL) & !matched).places() {
                    for (letter, becomes) in (0..self.letters as Letter).zip(rewrite.neighbours) {
                        self.add([(1, cell, becomes), (-1, cell, letter)]);
                    }
                }
            }
        }
    }

    /// The change is a sum of terms that each depend on one matched letter. It is always 0 if it is
    /// 0 for one choice of the letters, and for each choice that differs from that in one cell.
    fn add_matched(&mut self, rewrite: &Rewrite, cells: &[u32]) {
        let tests = || rewrite.cells.iter().map(|(test, _)| test);
        let usual = Vec::from_iter(tests().filter_map(|test| test.letters().next()));
        for (place, test) in tests().enumerate() {
            for letter in test.letters().skip(usize::from(place > 0)) {
                let mut before = usual.clone();
                before[place] = letter;
                let change = |number: usize| {
                    let after = match rewrite.cells[number].1 {
                        Effect::Keep => before[number],
                        Effect::Write(letter) => letter,
                        Effect::Copy(source) => before[usize::from(source)],
                    };
                    [
                        (1, cells[number], after),
                        (-1, cells[number], before[number]),
                    ]
                };
                self.add((0..cells.len()).flat_map(change));
            }
        }
    }

    /// A basis, read from the reduced echelon form, which does not depend on the order of the rows.
    fn null_space(&self, prime: u32) -> Vec<Vec<u32>> {
        let modulus = u64::from(prime);
        let subtract = |row: &mut [u64], column: usize, pivot_row: &[u64]| {
            let factor = modulus - row[column];
            if factor != modulus {
                for (entry, other) in row.iter_mut().zip(pivot_row) {
                    *entry = (*entry + factor * other) % modulus;
                }
            }
        };
        let mut pivots: Vec<(usize, Vec<u64>)> = Vec::new();
        for row in &self.rows {
            let residue = |&entry: &i32| i64::from(entry).rem_euclid(prime.into()) as u64;
            let mut row = Vec::from_iter(row.iter().map(residue));
            for (column, pivot_row) in &pivots {
                subtract(&mut row, *column, pivot_row);
            }
            let Some(column) = row.iter().position(|&entry| entry != 0) else {
                continue;
            };
            let scale = inverse(row[column], modulus);
            row.iter_mut().for_each(|it| *it = *it * scale % modulus);
            for (_, earlier) in &mut pivots {
                subtract(earlier, column, &row);
            }
            pivots.push((column, row));
        }

        let is_free = |unknown: &usize| pivots.iter().all(|(column, _)| column != unknown);
        let solution = |free: usize| {
            let mut weights = vec![0; self.unknowns];
            weights[free] = 1;
            for (column, row) in &pivots {
                weights[*column] = ((modulus - row[free]) % modulus) as u32;
            }
            weights
        };
        (0..self.unknowns).filter(is_free).map(solution).collect()
    }
}

/// By Fermat's little theorem.
fn inverse(number: u64, prime: u64) -> u64 {
    (0..u32::BITS).rev().fold(1, |power, bit| {
        let has_bit = (prime - 2) >> bit & 1 == 1;
        let factor = if has_bit { number } else { 1 };
        power * power % prime * factor % prime
    })
}
