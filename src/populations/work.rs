//! Cutting work into spans. Each span becomes one part of a table.

use std::ops::Range;

use anyhow::{Result, ensure};

use crate::solve::Span;

/// The most rows of one size and variant. Beyond this, the list of parts would itself be too large.
pub const MOST_ROWS: u128 = 1 << 44;
/// Less work than this is not worth a file of its own.
pub const LEAST_COST: u64 = 1 << 16;
/// Consecutive places are cut into this many spans, if each then has a number of rows between the
/// next two.
const USUAL_SPANS: u64 = 32;
const FEWEST_PLACES: u64 = 1 << 10;
const MOST_PLACES: u64 = 1 << 24;
/// Costs are capped, so that they can be added up.
const GREATEST_COST: u128 = 1 << 50;

/// All the work of a job, as numbered places that can be solved apart.
pub struct Work {
    pub places: u128,
    /// The work of one place, in units of about one row of a simple census.
    pub cost_each: u64,
    /// The number of rows, if it is known beforehand.
    pub rows: Option<u128>,
    /// How many places lie in each set that no move leaves, if it can be cut by those.
    pub families: Vec<u64>,
}

/// How much work one span is.
#[derive(Clone, Copy)]
pub struct Load {
    /// The number of rows, if each place gives one.
    pub rows: Option<u64>,
    pub cost: u64,
}

impl Work {
    pub fn of_places(places: u128, cost_each: u64, gives_one_row_each: bool) -> Work {
        Work {
            places,
            cost_each,
            rows: gives_one_row_each.then_some(places),
            families: Vec::new(),
        }
    }

    /// Work that cannot be cut.
    pub fn whole(cost: u128) -> Work {
        Work::of_places(1, cost.min(GREATEST_COST) as u64, false)
    }

    /// Consecutive places, few enough to share out and enough to be worth a file.
    pub fn ranges(&self) -> Result<Vec<Range<u64>>> {
        ensure!(
            self.places <= MOST_ROWS,
            "{} rows of one size are above the limit of {MOST_ROWS}",
            self.places
        );
        let total = self.places as u64;
        let fewest = FEWEST_PLACES.max(LEAST_COST / self.cost_each.max(1));
        let length = total.div_ceil(USUAL_SPANS).clamp(fewest, MOST_PLACES);
        let starts = (0..total.max(1)).step_by(length as usize);
        Ok(starts
            .map(|start| start..total.min(start + length))
            .collect())
    }

    pub fn load(&self, span: &Span) -> Load {
        let places = match span {
            Span::Ordinals(places) => places.end - places.start,
            Span::Families(families) => self.families[families.clone()].iter().sum(),
        };
        Load {
            rows: (self.rows == Some(self.places)).then_some(places),
            cost: places.saturating_mul(self.cost_each),
        }
    }
}

/// Consecutive items with these costs, in groups that are each worth a file.
pub fn groups(costs: &[u64]) -> Vec<Range<u64>> {
    let mut groups = Vec::new();
    let mut start = 0;
    let mut total = 0u64;
    for (end, &cost) in (1..).zip(costs) {
        total = total.saturating_add(cost);
        if total >= LEAST_COST || end == costs.len() as u64 {
            groups.push(start..end);
            start = end;
            total = 0;
        }
    }
    groups
}
