//! Cutting work into chunks. Each chunk becomes one part of a table, and its span is in the part's
//! digest.

use std::ops::Range;

use anyhow::{Result, ensure};

use super::Population;
use crate::rulesets::kit::Span;

/// The most rows of one size and variant. Beyond this, the list of parts would itself be too large.
const MOST_ROWS: u128 = 1 << 44;
/// Less work than this is not worth a file of its own.
pub const LEAST_COST: u64 = 1 << 16;
/// Consecutive places are cut into this many chunks, if each then has a number of rows between the
/// next two.
const USUAL_CHUNKS: u64 = 32;
const FEWEST_PLACES: u64 = 1 << 10;
const MOST_PLACES: u64 = 1 << 24;
/// Costs are capped, so that they can be added up.
const GREATEST_COST: u128 = 1 << 50;
const EVERY_PLACE: Range<u64> = 0..u64::MAX;

/// The work behind one part. Chunks depend on the plan alone, never on threads or shards.
#[derive(Clone)]
pub struct Chunk {
    pub span: Span,
    /// The number of rows, if it is known beforehand. Each row then has a place: see
    /// [`Chunk::narrowed`].
    pub rows: Option<u64>,
    /// The work, in units of about one row of a simple census.
    pub cost: u64,
}

impl Chunk {
    /// Consecutive places, in chunks small enough to share out and large enough to be worth a file.
    pub fn ranges(total: u128, cost_per_row: u64) -> Result<Vec<Chunk>> {
        ensure!(
            total <= MOST_ROWS,
            "{total} rows of one size are above the limit of {MOST_ROWS}"
        );
        let total = total as u64;
        let length = total
            .div_ceil(USUAL_CHUNKS)
            .clamp((LEAST_COST / cost_per_row).max(FEWEST_PLACES), MOST_PLACES);
        let chunk = |start: u64| {
            let rows = length.min(total - start);
            Chunk {
                span: Span::Ordinals(start..start + rows),
                rows: Some(rows),
                cost: rows.saturating_mul(cost_per_row),
            }
        };
        Ok((0..total.max(1))
            .step_by(length as usize)
            .map(chunk)
            .collect())
    }

    /// A population in whole families, so that chunks share little work. One that fits a single
    /// chunk stays in order.
    pub fn families(population: &dyn Population) -> Result<Vec<Chunk>> {
        let total = population.count()?;
        let is_worth_cutting = u128::from(LEAST_COST) < total && total <= MOST_ROWS;
        let families = if is_worth_cutting {
            population.family_sizes()
        } else {
            Vec::new()
        };
        if families.is_empty() {
            return Chunk::ranges(total, 1);
        }
        let mut chunks = Vec::new();
        let mut start = 0;
        let mut rows = 0;
        for (end, family) in (1..).zip(&families) {
            rows += family;
            if rows >= LEAST_COST || end == families.len() {
                chunks.push(Chunk::of_families(start..end, rows));
                start = end;
                rows = 0;
            }
        }
        Ok(chunks)
    }

    pub fn of_families(families: Range<usize>, rows: u64) -> Chunk {
        Chunk {
            span: Span::Families(families),
            rows: Some(rows),
            cost: rows,
        }
    }

    /// Work that cannot be cut.
    pub fn whole(cost: u128) -> Chunk {
        Chunk {
            span: Span::Ordinals(EVERY_PLACE),
            rows: None,
            cost: cost.min(GREATEST_COST) as u64,
        }
    }

    /// Consecutive places, each of which gives a row.
    pub fn of_rows(places: Range<u64>) -> Chunk {
        let rows = places.end - places.start;
        Chunk {
            span: Span::Ordinals(places),
            rows: Some(rows),
            cost: rows,
        }
    }

    /// Some consecutive places, for a sample.
    pub fn of_places(places: Range<u64>) -> Chunk {
        Chunk {
            span: Span::Ordinals(places),
            rows: None,
            cost: 0,
        }
    }

    /// The same work, when a place need not give exactly one row.
    pub fn with_unknown_rows(self) -> Chunk {
        Chunk { rows: None, ..self }
    }

    /// The places that a chunk of consecutive places covers.
    pub fn places(&self) -> Range<u64> {
        match &self.span {
            Span::Ordinals(places) => places.clone(),
            Span::Families(_) => unreachable!("families are only swept"),
        }
    }

    pub fn length(&self) -> u64 {
        self.places().end - self.places().start
    }

    /// The chunk that holds just the row at `offset`, whose `ordinal` column is given, if rows can
    /// be computed singly.
    pub fn narrowed(&self, offset: u64, ordinal: Option<u64>) -> Option<Chunk> {
        let place = match &self.span {
            Span::Ordinals(places) => self.rows.map(|_| places.start + offset)?,
            Span::Families(_) => ordinal?,
        };
        Some(Chunk::of_rows(place..place + 1))
    }

    /// As it is spelled in a digest.
    pub fn fingerprint(&self) -> String {
        match &self.span {
            Span::Ordinals(range) => format!("ordinals {} to {}", range.start, range.end),
            Span::Families(range) => format!("families {} to {}", range.start, range.end),
        }
    }
}
