//! Whether a pattern could be chance.
//!
//! With many formulas and domains to choose from, some hold on a few rows of any table. So each row
//! that a conjecture foretells earns the bits by which it would surprise us in a shuffled column,
//! and each choice that was made costs the bits that name it. The doubles here decide only what is
//! reported, and never whether it holds.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::series::{Observation, Series};
use crate::game::Value;

/// What must be left over. Chance then leaves that much in about one table in 2¹².
pub const BITS_NEEDED: f64 = 12.0;

/// The cost of one choice among so many.
pub fn bits_to_choose(choices: usize) -> f64 {
    (choices as f64).log2()
}

/// How often each cell occurs in a column.
pub struct Evidence<'a> {
    series: &'a Series,
    counts: CellCounts<'a>,
}

type CellCounts<'a> = FxHashMap<(Option<Value>, Option<&'a BigInt>), usize>;

fn counted<'a>(rows: impl Iterator<Item = &'a Observation>) -> CellCounts<'a> {
    let mut counts = CellCounts::default();
    for row in rows {
        *counts.entry((row.game, row.integer.as_ref())).or_default() += 1;
    }
    counts
}

impl<'a> Evidence<'a> {
    pub fn in_series(series: &'a Series) -> Evidence<'a> {
        Evidence {
            series,
            counts: counted(series.rows.iter()),
        }
    }

    /// The bits that some rows earn, if any `unknowns` of them were used up in fitting.
    pub fn bits(&self, rows: &[usize], unknowns: usize) -> f64 {
        let all = self.series.rows.len();
        let mut bits = Vec::new();
        for (cell, inside) in counted(rows.iter().map(|&row| &self.series.rows[row])) {
            let overall = self.counts[&cell] as f64 / all as f64;
            // A cell that is common only in these rows is no less of a surprise for that.
            let elsewhere =
                (self.counts[&cell] - inside + 1) as f64 / (all - rows.len() + 2) as f64;
            let chance = overall.min(elsewhere.max(1.0 / self.counts.len() as f64));
            bits.extend(std::iter::repeat_n(-chance.log2(), inside));
        }
        bits.sort_by(|a, b| b.total_cmp(a));
        bits.iter().skip(unknowns).sum()
    }

    pub fn is_enough(&self, rows: &[usize], unknowns: usize, choices: usize) -> bool {
        self.bits(rows, unknowns) - bits_to_choose(choices) >= BITS_NEEDED
    }
}
