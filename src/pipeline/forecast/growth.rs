//! From the costs of small samples to that of a whole part, by a power law.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::trial::Cost;
use crate::census::{Job, Sampling};
use crate::populations::Chunk;

/// An exponent is fitted to two samples at least this far apart in scale, if there are such.
const SPREAD: f64 = 4.0;

/// The number in whose powers a chunk's costs are taken to grow.
pub fn scale(sampling: Sampling, job: &Job, chunk: &Chunk) -> Result<f64> {
    Ok(match sampling {
        Sampling::Runs | Sampling::RunsOfPositions => chunk.length() as f64,
        Sampling::Never => 1.0,
        Sampling::SmallerFamilies => chunk.rows.unwrap_or(0) as f64,
        // With the size in it, this grows even where each size has one position.
        Sampling::SmallerPopulations => {
            (job.count()? as f64 + job.count_earlier()? as f64)
                * (1.0 + f64::from(job.size().unwrap_or(0)))
        }
    })
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub scale: f64,
    pub cost: Cost,
}

/// The exponent by which one measure grows towards the last of some samples; `None` if it shows no
/// growth to fit.
pub fn exponent(
    samples: &[Sample],
    measure: fn(&Cost) -> f64,
    range: &RangeInclusive<f64>,
) -> Option<f64> {
    let (last, earlier) = samples.split_last()?;
    let first = earlier
        .iter()
        .rev()
        .find(|sample| SPREAD * sample.scale <= last.scale)
        .or(earlier.first())?;
    let exponent =
        (measure(&last.cost) / measure(&first.cost)).ln() / (last.scale / first.scale).ln();
    exponent
        .is_finite()
        .then(|| exponent.clamp(*range.start(), *range.end()))
}

#[derive(Clone, Copy)]
pub struct Exponents {
    pub rows: f64,
    pub seconds: f64,
    pub memory: f64,
    pub least_memory: f64,
}

pub struct Growth {
    /// What a part takes however few rows it has.
    pub fixed: Cost,
    /// The largest sample, without the fixed cost.
    pub last: Sample,
    pub exponents: Exponents,
    pub is_lower_bound: bool,
}

impl Growth {
    /// All that is known when no sample was finished: it takes more than was spent.
    pub fn beyond(spent: Cost) -> Growth {
        Growth {
            fixed: spent,
            last: Sample {
                scale: 1.0,
                cost: Cost::default(),
            },
            exponents: Exponents {
                rows: 0.0,
                seconds: 0.0,
                memory: 0.0,
                least_memory: 0.0,
            },
            is_lower_bound: true,
        }
    }

    /// The cost at a scale, if at most `most_positions` can be solved on the way.
    pub fn at(&self, scale: f64, most_positions: f64) -> Cost {
        let Sample {
            scale: sampled,
            cost,
        } = self.last;
        let factor = |exponent: f64| (scale / sampled.max(1.0)).powf(exponent);
        let solving =
            |exponent: f64| factor(exponent).min((most_positions / cost.positions).max(1.0));
        Cost {
            rows: cost.rows * factor(self.exponents.rows),
            disk: cost.disk * factor(self.exponents.rows),
            positions: cost.positions * solving(self.exponents.seconds),
            steps: cost.steps * solving(self.exponents.seconds),
            seconds: self.fixed.seconds + cost.seconds * solving(self.exponents.seconds),
            memory: self.fixed.memory + cost.memory * solving(self.exponents.memory),
        }
    }

    /// The same samples, with memory that grows as slowly as it ever does.
    pub fn at_best(&self) -> Growth {
        Growth {
            exponents: Exponents {
                memory: self.exponents.least_memory,
                ..self.exponents
            },
            ..*self
        }
    }
}
