//! Piecewise formulas: which parts of a table to look for them in, and which to keep.
//!
//! The whole table comes first, and then its residue classes. What is still uncovered is tried on
//! boundaries, such as `b = 1`, each as a table of its own with one parameter fewer.

mod seeded;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::conjecture::Conjecture;
use super::domain::{Combination, Constraint, Domain};
use super::evidence::{BITS_NEEDED, Evidence, bits_to_choose};
use super::outline::Outline;
use super::series::Series;
use crate::game::Engine;
use seeded::{FittedPiece, RefutedPiece, Slice};

/// The greatest modulus, with no, one, two and three parameters.
const MODULI: [i64; 4] = [1, 16, 6, 4];
/// The most boundaries of one slice that are tried.
const MOST_BOUNDARIES: usize = 48;
/// The fewest rows that can show a constant, and leave some to test it.
const FEWEST_ROWS: usize = 5;

pub fn find(engine: &mut Engine, series: &Series) -> Vec<Conjecture> {
    let outlines = series.rows.iter().map(|row| Outline::of(engine, row.game?));
    let mut finder = PieceFinder {
        series,
        outlines: outlines.collect(),
        evidence: Evidence::in_series(series),
        is_covered: vec![false; series.rows.len()],
        pieces: Vec::new(),
        refuted: Vec::new(),
    };
    let parameters = Vec::from_iter(0..series.names.len());
    let whole = Slice::new(
        series,
        Domain::default(),
        (0..series.rows.len()).collect(),
        &parameters,
    );
    finder.cover(engine, &whole, 1);
    without_the_needless(finder.pieces, series.rows.len())
}

struct PieceFinder<'a> {
    series: &'a Series,
    outlines: Vec<Option<Outline>>,
    evidence: Evidence<'a>,
    is_covered: Vec<bool>,
    pieces: Vec<FittedPiece>,
    /// Those of the classes that were tried before.
    refuted: Vec<RefutedPiece>,
}

impl PieceFinder<'_> {
    /// The slice is one of so many `choices`.
    fn cover(&mut self, engine: &mut Engine, slice: &Slice, choices: usize) {
        for (place, (sums, modulus)) in residue_systems(&slice.parameters).iter().enumerate() {
            let classes = self.classes(slice, sums, *modulus);
            // A system that comes later is less likely to be the right one.
            let choices = choices * (place + 1) * (place + 1);
            self.cover_classes(engine, slice, &classes, choices);
        }
        if slice.parameters.len() > 1 {
            let boundaries = self.boundaries(slice);
            for &(sum, number) in boundaries.iter().take(MOST_BOUNDARIES) {
                let boundary = slice.on(self.series, sum, number);
                if self.uncovered(&boundary.rows).len() >= FEWEST_ROWS {
                    self.cover(engine, &boundary, choices * boundaries.len());
                }
            }
        }
    }

    fn uncovered(&self, rows: &[usize]) -> Vec<usize> {
        rows.iter()
            .copied()
            .filter(|&row| !self.is_covered[row])
            .collect()
    }

    /// The rows of a slice by the residues of some sums, each class with its constraints.
    fn classes(
        &self,
        slice: &Slice,
        sums: &[Combination],
        modulus: i64,
    ) -> Vec<(Vec<Constraint>, Vec<usize>)> {
        let mut classes: BTreeMap<Vec<i64>, Vec<usize>> = BTreeMap::new();
        for &row in &slice.rows {
            let residues = sums
                .iter()
                .map(|sum| sum.at(&self.series.rows[row].at).rem_euclid(modulus));
            classes.entry(residues.collect()).or_default().push(row);
        }
        let constraints = |residues: Vec<i64>| {
            let each = sums.iter().zip(residues);
            each.map(|(&sum, residue)| Constraint::Congruent {
                sum,
                residue,
                modulus,
            })
            .collect()
        };
        classes
            .into_iter()
            .map(|(residues, rows)| (constraints(residues), rows))
            .collect()
    }

    /// The pieces of one system of residues pool their evidence, and stand or fall together.
    fn cover_classes(
        &mut self,
        engine: &mut Engine,
        slice: &Slice,
        classes: &[(Vec<Constraint>, Vec<usize>)],
        choices: usize,
    ) {
        let (pieces_before, covered_before) = (self.pieces.len(), self.is_covered.clone());
        let mut bits = -bits_to_choose(choices);
        for (residues, rows) in classes {
            let mut class = slice.class(self.series, &self.outlines, residues, rows);
            while let Some(piece) = class.next_piece(engine, &self.is_covered) {
                let gained = self.uncovered(&piece.rows);
                let earned = match gained.len() == self.series.rows.len() {
                    true => f64::INFINITY,
                    false => {
                        self.evidence.bits(&gained, piece.unknowns) - bits_to_choose(piece.choices)
                    }
                };
                let mut refuted = self.refuted.iter();
                if earned > 0.0 && !refuted.any(|it| it.includes(engine, self.series, &piece)) {
                    bits += earned;
                    gained.iter().for_each(|&row| self.is_covered[row] = true);
                    self.pieces.push(piece);
                }
            }
            self.refuted.append(&mut class.refuted);
        }
        // It is a choice, too, which classes have a piece.
        let left_out = classes
            .len()
            .saturating_sub(self.pieces.len() - pieces_before);
        let named = left_out.min(classes.len() - left_out);
        if bits - named as f64 * bits_to_choose(classes.len()) < BITS_NEEDED {
            self.pieces.truncate(pieces_before);
            self.is_covered = covered_before;
        }
    }

    /// Each value of a parameter, or of the difference of two, that enough uncovered rows have.
    /// Those with most come first.
    fn boundaries(&self, slice: &Slice) -> Vec<(Combination, i64)> {
        let mut boundaries = Vec::new();
        for sum in slice.boundary_sums() {
            let mut counts: BTreeMap<i64, usize> = BTreeMap::new();
            for row in self.uncovered(&slice.rows) {
                *counts.entry(sum.at(&self.series.rows[row].at)).or_default() += 1;
            }
            counts.retain(|_, rows| *rows >= FEWEST_ROWS);
            boundaries.extend(counts.into_iter().map(|(number, rows)| (rows, sum, number)));
        }
        boundaries.sort_by_key(|&(rows, ..)| Reverse(rows));
        boundaries
            .into_iter()
            .map(|(_, sum, number)| (sum, number))
            .collect()
    }
}

/// Each is some sums, and a modulus for them all. The first has one class, which is everything.
fn residue_systems(parameters: &[usize]) -> Vec<(Vec<Combination>, i64)> {
    let mut systems = vec![(Vec::new(), 1)];
    for modulus in 2..=MODULI[parameters.len()] {
        let is_distinct =
            |sum: &Combination| sum.starts_positive() && (modulus > 2 || !sum.has_minus());
        let sums = Combination::all_of(parameters)
            .into_iter()
            .filter(is_distinct);
        systems.extend(sums.map(|sum| (vec![sum], modulus)));
        if parameters.len() > 1 {
            systems.push((
                parameters.iter().map(|&it| Combination::of(it)).collect(),
                modulus,
            ));
        }
    }
    systems
}

/// Leaves out each piece that has no row to itself.
fn without_the_needless(pieces: Vec<FittedPiece>, rows: usize) -> Vec<Conjecture> {
    let mut times_covered = vec![0; rows];
    for &row in pieces.iter().flat_map(|piece| &piece.rows) {
        times_covered[row] += 1;
    }
    let mut needed = Vec::new();
    for piece in pieces {
        match piece.rows.iter().any(|&row| times_covered[row] == 1) {
            true => needed.push(piece.conjecture),
            false => piece.rows.iter().for_each(|&row| times_covered[row] -= 1),
        }
    }
    needed
}
