//! Small sets of contexts that tell apart everything that the whole list does.
//!
//! Every set starts with context 0, the empty sum.

use rustc_hash::FxHashSet;

use super::Matrix;
use crate::game::ByPlayer;
use crate::game::partition::Partition;

/// How much an exhaustive search may do, in cells or words read. It is a count, not a time,
/// so that a table comes out the same on every machine.
pub(super) struct Allowance(pub u64);

impl Allowance {
    pub(super) fn spend(&mut self, units: usize) -> Option<()> {
        self.0 = self.0.checked_sub(units as u64)?;
        Some(())
    }
}

/// Searches the contexts of a matrix whose games all have different signatures.
pub struct Separator<'a> {
    pub(super) matrix: &'a Matrix,
    pub(super) games: usize,
    pub(super) effort: u64,
    /// The matrix by game, with 64 contexts to a word.
    pub(super) rows: Vec<Vec<ByPlayer<u64>>>,
}

impl Separator<'_> {
    /// Each exhaustive search gives up after `effort` units of work.
    pub fn new(matrix: &Matrix, games: usize, effort: u64) -> Separator<'_> {
        Separator {
            matrix,
            games,
            effort,
            rows: matrix.by_game(),
        }
    }

    pub(super) fn split(&self, classes: &Partition, context: usize) -> Partition {
        classes.refined(|game| self.matrix.code(game, context))
    }

    pub(super) fn start(&self) -> Partition {
        self.split(&Partition::whole(self.games), 0)
    }

    /// The number of classes after each context of a list.
    pub fn curve(&self, contexts: &[usize]) -> Vec<usize> {
        let mut classes = Partition::whole(self.games);
        let step = |&context: &usize| {
            classes = self.split(&classes, context);
            classes.count()
        };
        contexts.iter().map(step).collect()
    }

    /// The contexts that leave the most classes when added.
    fn best_next(&self, classes: &Partition) -> Vec<usize> {
        // The pieces of the unsettled classes are counted in binary, one word for each digit of 64
        // contexts.
        let words = self.matrix.contexts().div_ceil(64);
        let digits = 1 + self.games.max(1).ilog2() as usize;
        let mut counts = vec![0u64; words * digits];
        let mut seen = vec![[0u64; 4]; words];
        for class in classes.unsettled() {
            seen.fill([0; 4]);
            for game in class {
                for (seen, &ByPlayer([left, right])) in seen.iter_mut().zip(&self.rows[game]) {
                    let outcomes = [left & right, left & !right, !left & right, !left & !right];
                    for (seen, outcome) in seen.iter_mut().zip(outcomes) {
                        *seen |= outcome;
                    }
                }
            }
            for (count, seen) in counts.chunks_exact_mut(digits).zip(&seen) {
                for mut carry in *seen {
                    for digit in count.iter_mut() {
                        (*digit, carry) = (*digit ^ carry, *digit & carry);
                    }
                }
            }
        }
        let mut best = self.every_context();
        for digit in (0..digits).rev() {
            let counted = best.iter().zip(counts.chunks_exact(digits));
            let having = Vec::from_iter(counted.map(|(best, count)| best & count[digit]));
            if having.iter().any(|&word| word != 0) {
                best = having;
            }
        }
        members(&best).collect()
    }

    pub(super) fn every_context(&self) -> Vec<u64> {
        let contexts = self.matrix.contexts();
        (0..contexts.div_ceil(64))
            .map(|word| u64::MAX >> (64 * (word + 1)).saturating_sub(contexts))
            .collect()
    }

    /// Takes the first context that leaves the most classes, until all games are apart. An upper
    /// bound.
    pub fn greedy(&self) -> Vec<usize> {
        let mut chosen = vec![0];
        let mut classes = self.start();
        while classes.count() < self.games {
            let context = self.best_next(&classes)[0];
            classes = self.split(&classes, context);
            chosen.push(context);
        }
        chosen
    }

    /// The fewest and the most classes after each greedy step, over every way to break ties.
    /// The list stops early where the search is too large.
    pub fn greedy_ranges(&self, steps: usize) -> Vec<(usize, usize)> {
        self.explore(steps, |classes| self.best_next(classes))
    }

    /// The most classes that any set of 1, 2, … contexts leaves. The list stops early where the
    /// search is too large.
    pub fn most_possible(&self, steps: usize) -> Vec<usize> {
        let ranges = self.explore(steps, |_| (0..self.matrix.contexts()).collect());
        ranges.into_iter().map(|range| range.1).collect()
    }

    /// The range of class counts at each step, when each partition may go on with any of its
    /// `choices`.
    fn explore(
        &self,
        steps: usize,
        choices: impl Fn(&Partition) -> Vec<usize>,
    ) -> Vec<(usize, usize)> {
        // Making and keeping a partition costs about this many cell reads for each game.
        const PER_GAME: usize = 40;
        let mut effort = Allowance(self.effort);
        let mut next_level = |level: &FxHashSet<Partition>| {
            effort.spend(level.len() * self.matrix.contexts() * self.games)?;
            let mut next = FxHashSet::default();
            for classes in level {
                let choices = choices(classes);
                effort.spend(choices.len() * self.games * PER_GAME)?;
                next.extend(choices.into_iter().map(|it| self.split(classes, it)));
            }
            Some(next)
        };
        let mut level = Some(FxHashSet::from_iter([self.start()]));
        let mut ranges = Vec::new();
        while let Some(current) = level {
            let counts = || current.iter().map(Partition::count);
            ranges.extend(counts().min().zip(counts().max()));
            if ranges.len() >= steps {
                break;
            }
            level = next_level(&current);
        }
        ranges
    }
}

/// The contexts in a set of bits.
pub(super) fn members(bits: &[u64]) -> impl Iterator<Item = usize> {
    let words = bits.iter().enumerate().filter(|(_, word)| **word != 0);
    words.flat_map(|(place, word)| {
        (0..64)
            .filter(move |bit| word >> bit & 1 == 1)
            .map(move |bit| 64 * place + bit)
    })
}
