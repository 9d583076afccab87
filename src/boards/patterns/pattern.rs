//! A pattern, and the rewrites of fixed length that it stands for.

use std::ops::Range;

use super::letter_set::LetterSet;
use super::rewrite::{Effect, Rewrite};
use crate::boards::bitboard::Axis;
use crate::boards::shape::MOST_CELLS;
use crate::boards::symmetry::LetterMap;

/// Some consecutive cells, once or as a run.
#[derive(Clone)]
pub(super) struct Stretch<T> {
    pub cells: Vec<T>,
    /// The run before the arrow that says how often they repeat.
    pub run: Option<usize>,
}

#[derive(Clone)]
pub(super) enum Replacement {
    New(Stretch<Effect>),
    /// What these stretches before the arrow matched.
    Copy(Range<usize>),
}

/// The two sides are equally long for any repeats. The edge counts as a cell.
#[derive(Clone)]
pub struct Pattern {
    /// As it was written, with single spaces.
    pub(super) text: String,
    /// `None` is the edge.
    pub(super) before: Vec<Stretch<Option<LetterSet>>>,
    pub(super) after: Vec<Replacement>,
    pub(super) least_repeats: Vec<usize>,
}

impl<T: Copy> Stretch<T> {
    fn length(&self, repeats: &[usize]) -> usize {
        self.cells.len() * self.run.map_or(1, |run| repeats[run])
    }

    fn unrolled(&self, repeats: &[usize]) -> impl Iterator<Item = T> {
        let length = self.length(repeats);
        self.cells.iter().copied().cycle().take(length)
    }
}

impl Pattern {
    fn length_of(&self, stretches: Range<usize>, repeats: &[usize]) -> usize {
        let stretches = self.before[stretches].iter();
        stretches.map(|stretch| stretch.length(repeats)).sum()
    }

    /// Before the arrow, and after it.
    pub(super) fn lengths(&self, repeats: &[usize]) -> (usize, usize) {
        let after = self.after.iter().map(|replacement| match replacement {
            Replacement::New(stretch) => stretch.length(repeats),
            Replacement::Copy(group) => self.length_of(group.clone(), repeats),
        });
        (self.length_of(0..self.before.len(), repeats), after.sum())
    }

    pub(super) fn cells_on_board(&self, repeats: &[usize]) -> usize {
        let stretches = self.before.iter().filter(|it| it.cells[0].is_some());
        stretches.map(|stretch| stretch.length(repeats)).sum()
    }

    /// Whether it matches the same cells in every direction.
    pub fn is_one_cell(&self) -> bool {
        self.least_repeats.is_empty() && self.before.len() == 1
    }

    /// Every choice of repeats with which it has a cell, and fits the longest line of a board.
    fn choices_of_repeats(&self) -> Vec<Vec<usize>> {
        let mut choices = vec![self.least_repeats.clone()];
        for run in 0..self.least_repeats.len() {
            for mut repeats in std::mem::take(&mut choices) {
                while self.cells_on_board(&repeats) <= MOST_CELLS {
                    choices.push(repeats.clone());
                    repeats[run] += 1;
                }
            }
        }
        choices.retain(|repeats| self.cells_on_board(repeats) > 0);
        choices
    }

    /// The cells of all its rewrites in one direction.
    pub fn unrolled_cells(&self) -> usize {
        let choices = self.choices_of_repeats().into_iter();
        choices.map(|repeats| self.cells_on_board(&repeats)).sum()
    }

    /// They lie eastward.
    pub(super) fn rewrites(&self, neighbours: LetterMap) -> impl Iterator<Item = Rewrite> {
        let choices = self.choices_of_repeats().into_iter();
        choices.map(move |repeats| self.rewrite(&repeats, neighbours))
    }

    fn rewrite(&self, repeats: &[usize], neighbours: LetterMap) -> Rewrite {
        let stretches = self.before.iter();
        let tests = Vec::from_iter(stretches.flat_map(|stretch| stretch.unrolled(repeats)));
        let starts_at_edge = tests[0].is_none();
        let ends_at_edge = tests[tests.len() - 1].is_none();

        let mut effects = Vec::new();
        for replacement in &self.after {
            match replacement {
                Replacement::New(stretch) => effects.extend(stretch.unrolled(repeats)),
                Replacement::Copy(group) => {
                    let first =
                        self.length_of(0..group.start, repeats) - usize::from(starts_at_edge);
                    let sources = first..first + self.length_of(group.clone(), repeats);
                    effects.extend(sources.map(|source| Effect::Copy(source as u8)));
                }
            }
        }
        // What is written on the edge falls off.
        let on_board = |(test, effect): (Option<LetterSet>, Effect)| Some((test?, effect));
        let cells = tests.into_iter().zip(effects).filter_map(on_board);
        Rewrite {
            axis: Axis::East,
            starts_at_edge,
            cells: cells.collect(),
            ends_at_edge,
            neighbours,
        }
        .simplified()
    }
}
