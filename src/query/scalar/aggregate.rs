//! One value from many.

use std::cmp::Ordering;

use anyhow::Result;

use super::cast::exact_as_real;
use super::rounding::narrowed;
use super::{Arithmetic, Datum, Kind};
use crate::query::syntax::Reduction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aggregate {
    pub reduction: Reduction,
    pub distinct: bool,
}

impl Aggregate {
    pub const COUNT: Aggregate = Aggregate {
        reduction: Reduction::Count,
        distinct: false,
    };

    pub fn of_all<'a>(self, kind: Kind, mut values: Vec<Datum<'a>>) -> Result<Datum<'a>> {
        values.retain(|value| !value.is_null());
        if self.distinct || self.reduction == Reduction::Median {
            values.sort_by(|a, b| a.compare(b).unwrap_or(Ordering::Equal));
        }
        if self.distinct {
            values.dedup();
        }
        let count = values.len() as f64;
        Ok(match self.reduction {
            Reduction::Median => median(&values, kind),
            Reduction::Variance => variance(&values).map_or(Datum::Null, Datum::Real),
            Reduction::Deviation => {
                variance(&values).map_or(Datum::Null, |variance| Datum::Real(variance.sqrt()))
            }
            Reduction::Average => match Accumulator::of_all(Reduction::Sum, values)? {
                Datum::Exact(sum) => {
                    Datum::Real(exact_as_real(sum, kind.scale(), Kind::Double) / count)
                }
                Datum::Real(sum) => Datum::Real(sum / count),
                _ => Datum::Null,
            },
            running => Accumulator::of_all(running, values)?,
        })
    }
}

/// The count, sum, least or greatest of the values so far.
pub struct Accumulator<'a> {
    reduction: Reduction,
    pub result: Datum<'a>,
}

impl<'a> Accumulator<'a> {
    pub fn new(reduction: Reduction) -> Self {
        let result = match reduction {
            Reduction::Count => Datum::Exact(0),
            _ => Datum::Null,
        };
        Accumulator { reduction, result }
    }

    fn of_all(reduction: Reduction, values: Vec<Datum<'a>>) -> Result<Datum<'a>> {
        let mut accumulator = Accumulator::new(reduction);
        for value in values {
            accumulator.push(value)?;
        }
        Ok(accumulator.result)
    }

    pub fn push(&mut self, value: Datum<'a>) -> Result<()> {
        self.result = match (self.reduction, &self.result, value) {
            (_, _, Datum::Null) => return Ok(()),
            (_, Datum::Null, first) => first,
            (Reduction::Count, Datum::Exact(count), _) => Datum::Exact(count + 1),
            (Reduction::Sum, sum, term) => Arithmetic::Add.apply(sum, &term, Kind::Double)?,
            (Reduction::Min, least, value) if value.compare(least) == Some(Ordering::Less) => value,
            (Reduction::Max, greatest, value)
                if value.compare(greatest) == Some(Ordering::Greater) =>
            {
                value
            }
            _ => return Ok(()),
        };
        Ok(())
    }
}

/// Midway between the middle two. A decimal keeps its scale, and what has no midway takes the
/// lower.
fn median<'a>(sorted: &[Datum<'a>], kind: Kind) -> Datum<'a> {
    let Some(high) = sorted.get(sorted.len() / 2) else {
        return Datum::Null;
    };
    match (&sorted[(sorted.len() - 1) / 2], high) {
        // DuckDB rounds the middle of narrow decimals towards 0, and that of wide ones down.
        (Datum::Exact(low), Datum::Exact(high)) if !kind.is_narrow() => {
            Datum::Exact(low + (high.abs_diff(*low) / 2) as i128)
        }
        (Datum::Exact(low), Datum::Exact(high)) => Datum::Exact(low.midpoint(*high)),
        (Datum::Real(low), Datum::Real(high)) => {
            Datum::Real(narrowed(low / 2.0 + high / 2.0, kind))
        }
        (low, _) => low.clone(),
    }
}

/// The variance of a sample, by Welford's method.
fn variance(values: &[Datum<'_>]) -> Option<f64> {
    let mut count = 0.0;
    let mut mean = 0.0;
    let mut squares = 0.0;
    for value in values.iter().filter_map(Datum::as_real) {
        count += 1.0;
        let offset = value - mean;
        mean += offset / count;
        squares += offset * (value - mean);
    }
    (count > 1.0).then(|| squares / (count - 1.0))
}
