//! Sampling a part by runs of its rows.
//!
//! Rows that are far apart differ in cost, and rows that are close together share work. So a few
//! runs start at even intervals, and they double in length until the effort is spent.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::Effort;
use super::growth::{Exponents, Growth, Sample, exponent};
use super::trial::{Cost, Trial};
use crate::pipeline::Part;
use crate::populations::Chunk;

const RUNS: u64 = 8;
/// What a unit of a chunk's cost counts for, in steps, where the work takes no steps of the engine.
const STEPS_A_UNIT: f64 = 8.0;
/// More rows share more work, and never less.
const SHARING: RangeInclusive<f64> = 0.6..=1.0;

pub fn sample(part: &Part<'_>, effort: Effort) -> Result<Growth> {
    let places = part.chunk.places();
    let length = part.chunk.length();
    let runs = RUNS.min(length).max(1);
    let mut trial = Trial::start(part.table, part.job, effort.steps)?;

    // A chunk with no rows shows what is done once, and a second one what is done again for each
    // run.
    let is_started = trial.solve(&Chunk::of_places(0..0));
    let fixed = trial.cost();
    if !is_started || !trial.solve(&Chunk::of_places(0..0)) {
        return Ok(Growth::beyond(trial.cost()));
    }
    let repeated = Cost {
        steps: trial.cost().steps - fixed.steps,
        seconds: trial.cost().seconds - fixed.seconds,
        ..fixed
    };

    let mut samples: Vec<Sample> = Vec::new();
    let mut solved = 0;
    let mut calls = 1.0;
    let mut stretch = 0..1;
    'rounds: while solved < length {
        for run in 0..runs {
            let [start, end] = [run, run + 1].map(|run| places.start + length * run / runs);
            let chunk =
                Chunk::of_places((start + stretch.start).min(end)..(start + stretch.end).min(end));
            if !trial.solve(&chunk) {
                break 'rounds;
            }
            solved += chunk.length();
            calls += 1.0;
            let total = trial.cost();
            let cost = Cost {
                steps: total.steps - fixed.steps - calls * repeated.steps,
                seconds: (total.seconds - fixed.seconds - calls * repeated.seconds).max(0.0),
                memory: total.memory - fixed.memory,
                ..total
            };
            // A round that is cut short leans towards the first runs, so it counts only if there is
            // no other.
            if stretch.start == 0 {
                samples = vec![Sample {
                    scale: solved as f64,
                    cost,
                }];
            } else if run + 1 == runs {
                samples.push(Sample {
                    scale: solved as f64,
                    cost,
                });
            }
            if total.seconds > effort.patience.as_secs_f64() {
                break 'rounds;
            }
        }
        if STEPS_A_UNIT * part.chunk.cost as f64 * (2 * solved) as f64 / length as f64
            > effort.steps as f64
        {
            break;
        }
        stretch = stretch.end..2 * stretch.end;
    }

    let mut last = match samples.last() {
        Some(last) => *last,
        None => {
            return Ok(Growth {
                is_lower_bound: length > 0,
                ..Growth::beyond(trial.cost())
            });
        }
    };
    last.cost.disk = last.cost.rows * trial.bytes_a_row()?;
    // Memory grows by jumps, as tables double, so the steps are the better guide where there are
    // any.
    let by_steps =
        exponent(&samples, |cost| cost.steps, &SHARING).or((last.cost.steps > 0.0).then_some(1.0));
    let memory = by_steps
        .or(exponent(&samples, |cost| cost.memory, &(0.0..=1.0)))
        .unwrap_or(0.0);
    let exponents = Exponents {
        rows: 1.0,
        seconds: by_steps.unwrap_or(1.0),
        memory,
        least_memory: memory.min(*SHARING.start()),
    };
    Ok(Growth {
        fixed,
        last,
        exponents,
        is_lower_bound: false,
    })
}
