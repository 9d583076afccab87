//! Sampling a part that cannot be solved a few rows at a time, by solving the same table at smaller
//! sizes.

use std::ops::RangeInclusive;
use std::time::Instant;

use anyhow::Result;

use super::Effort;
use super::growth::{Exponents, Growth, Sample, exponent, scale};
use super::trial::{Cost, Trial};
use crate::census::{Job, Sampling};
use crate::pipeline::Part;

/// Each miniature that is solved is at least this many times the scale of the last.
const STRIDE: f64 = 1.5;
/// A table has one series of miniatures for several parts that are sampled by runs, so each may
/// take more steps.
const STEPS_FACTOR: u64 = 2;
/// A miniature that takes this many times the steps expected of it shows that the fit is worthless.
const UNFORESEEN: f64 = 20.0;
/// A sample that takes less than this share of the time allowed says little of the next.
const TOO_BRIEF: f64 = 0.001;
/// The exponents by which the costs of a family can grow with its rows.
const OF_FAMILIES: RangeInclusive<f64> = 0.8..=1.0;

pub fn sample(part: &Part<'_>, sampling: Sampling, effort: Effort) -> Result<Growth> {
    let started = Instant::now();
    let mut jobs: Vec<Job> = std::iter::successors(Some(part.job.clone()), Job::smaller).collect();
    let mut samples: Vec<Sample> = Vec::new();
    let mut spent = Cost::default();
    while let Some(job) = jobs.pop() {
        let chunk = part.table.census.shape.miniature(&job)?;
        let scale = scale(sampling, &job, &chunk)?;
        if let Some(last) = samples.last() {
            if scale < STRIDE * last.scale && !jobs.is_empty() {
                continue;
            }
            let expected = fitted(&samples, sampling).at(scale, f64::INFINITY);
            let is_affordable = expected.steps <= (STEPS_FACTOR * effort.steps) as f64
                && expected.seconds + started.elapsed().as_secs_f64()
                    <= effort.patience.as_secs_f64();
            // After a brief sample the next is tried anyway, and the limit on steps stops it if
            // need be.
            if !is_affordable && last.cost.seconds > effort.patience.as_secs_f64() * TOO_BRIEF {
                break;
            }
        }
        let mut trial = Trial::start(part.table, &job, STEPS_FACTOR * effort.steps)?;
        let is_finished = trial.solve(&chunk);
        spent = trial.cost();
        if !is_finished {
            // The smaller ones gave no sign of this, so they say nothing of the part.
            if !samples.is_empty()
                && UNFORESEEN * fitted(&samples, sampling).at(scale, f64::INFINITY).steps
                    < spent.steps
            {
                samples.clear();
            }
            break;
        }
        if scale > 0.0 {
            samples.push(Sample {
                scale,
                cost: Cost {
                    disk: spent.rows * trial.bytes_a_row()?,
                    ..spent
                },
            });
        }
    }
    if samples.is_empty() {
        return Ok(Growth::beyond(spent));
    }
    let mut growth = fitted(&samples, sampling);
    // What a shared solver holds is mostly values, and they grow more slowly than the steps do.
    if part.job.sharing_group().is_some() {
        growth.exponents.least_memory = *OF_FAMILIES.start();
    }
    Ok(growth)
}

/// There is at least one sample.
fn fitted(samples: &[Sample], sampling: Sampling) -> Growth {
    // A family's work is about its rows. That of a population may be its pairs, or their sums.
    let range = if sampling == Sampling::SmallerFamilies {
        OF_FAMILIES
    } else {
        0.3..=3.0
    };
    let fit = |measure: fn(&Cost) -> f64| exponent(samples, measure, &range);
    // Steps are a steadier guide than time or memory, where there are any.
    let by_steps = fit(|cost| cost.steps);
    let memory = by_steps.or(fit(|cost| cost.memory)).unwrap_or(1.0);
    let exponents = Exponents {
        rows: exponent(samples, |cost| cost.rows, &(0.0..=3.0)).unwrap_or(1.0),
        seconds: by_steps.or(fit(|cost| cost.seconds)).unwrap_or(1.0),
        memory,
        least_memory: memory,
    };
    Growth {
        fixed: Cost::default(),
        last: samples[samples.len() - 1],
        exponents,
        is_lower_bound: false,
    }
}
