//! What some parts would take to write, found by solving a little of a few of them.

mod growth;
mod miniatures;
mod runs;
mod trial;

use std::collections::HashSet;
use std::time::Duration;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::Part;
use super::tasks::Task;
use crate::census::Sampling;
use crate::populations::Chunk;
use crate::store::PartId;
use growth::Growth;

/// The program itself and a Parquet writer's buffers.
const BASE_MEMORY: f64 = 55e6;
/// A part's footer and its entry in the manifest.
const BASE_DISK: f64 = 3e3;
/// A sample can fall short of the truth by about these factors, so a stated estimate includes them.
const MEMORY_MARGIN: f64 = 2.0;
const DISK_MARGIN: f64 = 2.2;
/// A sample can also exceed the truth, so a run is not refused on the whole of it.
const MEMORY_EXCESS: f64 = 1.6;
/// A part that needs this much memory before its first row is not started for a sample.
const MOST_MEMORY_TO_START: f64 = 200e6;

/// How much is solved for a forecast.
#[derive(Clone, Copy)]
pub struct Effort {
    /// How many parts are sampled at even intervals, and how many more for their memory.
    parts_a_table: usize,
    heaviest_parts: usize,
    /// For each of those parts. Steps make a forecast repeatable; the clock only cuts short work
    /// that takes none.
    steps: u64,
    patience: Duration,
}

impl Effort {
    /// Enough to tell that a run is far from every limit.
    pub const GLANCE: Effort = Effort {
        parts_a_table: 1,
        heaviest_parts: 0,
        steps: 60_000,
        patience: Duration::from_millis(20),
    };
    const BRIEF: Effort = Effort {
        parts_a_table: 48,
        heaviest_parts: 0,
        steps: 200_000,
        patience: Duration::from_millis(100),
    };
    pub const THOROUGH: Effort = Effort {
        parts_a_table: 6,
        heaviest_parts: 3,
        steps: 3_000_000,
        patience: Duration::from_secs(2),
    };
}

/// The least that an amount can plausibly be, and the estimate, which has a margin.
#[derive(Clone, Copy, Default)]
pub struct Bytes {
    pub least: f64,
    pub estimate: f64,
}

/// What one part takes, or several one after another.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    pub rows: f64,
    pub disk: Bytes,
    pub memory: Bytes,
    pub seconds: f64,
    /// The sample did not get as far as one row, so the truth may be far more.
    pub is_lower_bound: bool,
}

impl<'a> std::iter::Sum<&'a Needs> for Needs {
    fn sum<I: Iterator<Item = &'a Needs>>(parts: I) -> Needs {
        let combined = |a: Bytes, b: Bytes, combine: fn(f64, f64) -> f64| Bytes {
            least: combine(a.least, b.least),
            estimate: combine(a.estimate, b.estimate),
        };
        parts.fold(Needs::default(), |total, part| Needs {
            rows: total.rows + part.rows,
            disk: combined(total.disk, part.disk, |a, b| a + b),
            memory: combined(total.memory, part.memory, f64::max),
            seconds: total.seconds + part.seconds,
            is_lower_bound: total.is_lower_bound || part.is_lower_bound,
        })
    }
}

/// The needs of each part. Those of a table must be together, in the order of their names.
pub fn forecast(parts: &[&Part<'_>], effort: Effort) -> Result<Vec<Needs>> {
    let tables: Vec<&[&Part<'_>]> = parts.chunk_by(|a, b| a.id.table == b.id.table).collect();
    let of_table =
        |parts: &&[&Part<'_>]| of_table(parts, effort).with_context(|| parts[0].table.context());
    let mut needs = tables
        .par_iter()
        .map(of_table)
        .collect::<Vec<_>>()
        .into_iter()
        .collect::<Result<Vec<_>>>()?
        .concat();
    // A task is solved once for all its parts.
    let firsts: HashSet<&PartId> = Task::all(parts.iter().copied())
        .iter()
        .map(|task| &task.first().id)
        .collect();
    for (_, needs) in parts
        .iter()
        .zip(&mut needs)
        .filter(|(part, _)| !firsts.contains(&part.id))
    {
        needs.seconds = 0.0;
    }
    Ok(needs)
}

fn of_table(parts: &[&Part<'_>], effort: Effort) -> Result<Vec<Needs>> {
    let mut places = spread(parts, effort.parts_a_table);
    places.extend(heaviest(parts, effort)?);
    places.sort_unstable();
    places.dedup();
    let sample = |&place: &usize| Ok((place, growth_of(parts[place], effort)?));
    let samples = places.par_iter().map(sample).collect::<Result<Vec<_>>>()?;
    let from_nearest = |(place, part): (usize, &&Part<'_>)| {
        let distance = |sample: &&(usize, Growth)| {
            (
                parts[sample.0].job.variant != part.job.variant,
                sample.0.abs_diff(place),
            )
        };
        needs(
            part,
            &samples
                .iter()
                .min_by_key(distance)
                .expect("a part was sampled")
                .1,
        )
    };
    parts.iter().enumerate().map(from_nearest).collect()
}

fn needs(part: &Part<'_>, growth: &Growth) -> Result<Needs> {
    let scale = growth::scale(sampling(part), part.job, &part.chunk)?;
    let is_bounded = sampling(part) == Sampling::RunsOfPositions && part.job.size().is_some();
    let rows_of_job = part.job.count()? as f64;
    let most_positions = if is_bounded {
        rows_of_job
    } else {
        f64::INFINITY
    };
    let [cost, at_best] = [growth, &growth.at_best()].map(|growth| {
        let mut cost = growth.at(scale, most_positions);
        // A solver that is kept from part to part may come to hold the whole job.
        if part.job.sharing_group().is_some() {
            cost.memory = growth.at(rows_of_job, most_positions).memory;
        }
        cost
    });
    let disk = BASE_DISK + cost.disk;
    let known_memory = BASE_MEMORY
        + part
            .table
            .census
            .shape
            .memory_to_start(part.job, &part.chunk)?;
    Ok(Needs {
        rows: part.chunk.rows.map_or(cost.rows, |rows| rows as f64),
        disk: Bytes {
            least: disk / DISK_MARGIN,
            estimate: DISK_MARGIN * disk,
        },
        memory: Bytes {
            least: known_memory + at_best.memory / MEMORY_EXCESS,
            estimate: MEMORY_MARGIN * (known_memory + cost.memory),
        },
        seconds: cost.seconds,
        is_lower_bound: growth.is_lower_bound,
    })
}

/// The parts that promise to need the most memory, by a brief look at many. Parts of one table can
/// differ tenfold.
fn heaviest(parts: &[&Part<'_>], effort: Effort) -> Result<Vec<usize>> {
    if effort.heaviest_parts == 0 || parts.len() <= effort.parts_a_table {
        return Ok(Vec::new());
    }
    let mut places = spread(parts, Effort::BRIEF.parts_a_table);
    places.retain(|&place| sampling(parts[place]).is_by_runs());
    let memory = |&place: &usize| {
        Ok((
            place,
            needs(parts[place], &growth_of(parts[place], Effort::BRIEF)?)?
                .memory
                .estimate,
        ))
    };
    let mut looks = places.par_iter().map(memory).collect::<Result<Vec<_>>>()?;
    looks.sort_by(|a, b| b.1.total_cmp(&a.1));
    Ok(looks
        .into_iter()
        .take(effort.heaviest_parts)
        .map(|look| look.0)
        .collect())
}

/// The places of some parts, spread evenly over the table's work.
fn spread(parts: &[&Part<'_>], most: usize) -> Vec<usize> {
    let mut work_so_far = 0.0;
    let ends = parts.iter().map(|part| {
        work_so_far += 1.0 + part.chunk.cost as f64;
        work_so_far
    });
    let ends: Vec<f64> = ends.collect();
    let at_share = |share: f64| {
        ends.partition_point(|&end| end < share * work_so_far)
            .min(parts.len() - 1)
    };
    let mut places: Vec<usize> = match parts.len() <= most {
        true => (0..parts.len()).collect(),
        false => (0..most)
            .map(|stretch| at_share((stretch as f64 + 0.75) / most as f64))
            .collect(),
    };
    // The miniatures of a variant's largest part stand for all its parts.
    for place in places
        .iter_mut()
        .filter(|place| !sampling(parts[**place]).is_by_runs())
    {
        let of_variant =
            (0..parts.len()).filter(|&other| parts[other].job.variant == parts[*place].job.variant);
        *place = of_variant
            .max_by_key(|&other| parts[other].chunk.cost)
            .unwrap_or(*place);
    }
    places.dedup();
    places
}

fn sampling(part: &Part<'_>) -> Sampling {
    part.table.census.shape.sampling(part.job, &part.chunk)
}

fn growth_of(part: &Part<'_>, effort: Effort) -> Result<Growth> {
    if sampling(part) == Sampling::Never {
        return Ok(Growth::beyond(trial::Cost::default()));
    }
    if !sampling(part).is_by_runs() {
        return miniatures::sample(part, sampling(part), effort);
    }
    if part
        .table
        .census
        .shape
        .memory_to_start(part.job, &Chunk::of_places(0..0))?
        > MOST_MEMORY_TO_START
    {
        return Ok(Growth::beyond(trial::Cost::default()));
    }
    runs::sample(part, effort)
}
