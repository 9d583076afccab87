//! What some parts would take to write. The same table is solved at smaller sizes, and each cost is
//! scaled up by the power law that those show.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::tasks::Task;
use super::{Part, Table};
use crate::census::{Job, PartSolver};
use crate::memory::{Gauge, unmetered};
use crate::populations::Work;
use crate::solve::Span;
use crate::store::{Batch, PartId, TrialWriter};

/// The program itself and a Parquet writer's buffers.
const BASE_MEMORY: f64 = 55e6;
/// A part's footer and its entry in the manifest.
const BASE_DISK: f64 = 3e3;
/// A forecast can miss the truth by about this factor, either way.
const MARGIN: f64 = 2.4;
/// Each sample is at least this many times the scale of the last.
const STRIDE: f64 = 1.5;
/// A law is fitted to two samples at least this far apart in scale, if there are such.
const SPREAD: f64 = 4.0;
/// The powers of the scale by which a cost can grow.
const POWERS: RangeInclusive<f64> = 0.8..=2.0;
/// The highest power of the scale by which the bytes of a row grow.
const MOST_WIDENING: f64 = 0.3;
/// In a table of facts, a part's positions lead to many outside it. So it holds its share of the
/// job to this power.
const POWER_OF_SHARE: f64 = 0.6;

/// How much is solved for a forecast.
#[derive(Clone, Copy)]
pub struct Effort {
    variants_a_table: usize,
    /// For each sample. Steps make a forecast repeatable; the clock only cuts short work that takes
    /// none.
    steps: u64,
    patience: Duration,
}

impl Effort {
    /// Enough to tell that a run is far from every limit.
    pub const GLANCE: Effort = Effort {
        variants_a_table: 1,
        steps: 120_000,
        patience: Duration::from_millis(20),
    };
    pub const THOROUGH: Effort = Effort {
        variants_a_table: 6,
        steps: 10_000_000,
        patience: Duration::from_secs(3),
    };
}

/// What one part takes, or several one after another. The bytes have a margin.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    pub rows: f64,
    pub disk: f64,
    pub memory: f64,
    /// The least that it can plausibly be.
    pub least_memory: f64,
    pub seconds: f64,
    /// No sample was finished, so the truth may be far more.
    pub is_lower_bound: bool,
}

impl Needs {
    pub fn least_disk(&self) -> f64 {
        self.disk / MARGIN / MARGIN
    }
}

impl<'a> std::iter::Sum<&'a Needs> for Needs {
    fn sum<I: Iterator<Item = &'a Needs>>(parts: I) -> Needs {
        parts.fold(Needs::default(), |total, part| Needs {
            rows: total.rows + part.rows,
            disk: total.disk + part.disk,
            memory: total.memory.max(part.memory),
            least_memory: total.least_memory.max(part.least_memory),
            seconds: total.seconds + part.seconds,
            is_lower_bound: total.is_lower_bound || part.is_lower_bound,
        })
    }
}

/// The needs of each part. Those of a table must be together.
pub fn forecast(parts: &[&Part<'_>], effort: Effort) -> Result<Vec<Needs>> {
    let tables = Vec::from_iter(parts.chunk_by(|a, b| a.id.table == b.id.table));
    let of_table =
        |parts: &&[&Part<'_>]| of_table(parts, effort).with_context(|| parts[0].table.context());
    let needs: Vec<Result<Vec<Needs>>> = tables.par_iter().map(of_table).collect();
    let mut needs = needs.into_iter().collect::<Result<Vec<_>>>()?.concat();
    // A task is solved once for all its parts.
    let tasks = Task::all(parts.iter().copied());
    let firsts: HashSet<&PartId> = tasks.iter().map(|task| &task.first().id).collect();
    for (part, needs) in parts.iter().zip(&mut needs) {
        if !firsts.contains(&part.id) {
            needs.seconds = 0.0;
        }
    }
    Ok(needs)
}

/// The variants with the dearest parts are sampled, and the dearest stands for the rest.
fn of_table(parts: &[&Part<'_>], effort: Effort) -> Result<Vec<Needs>> {
    let mut dearest = parts.to_vec();
    dearest.sort_by_key(|part| std::cmp::Reverse((part.load.cost, part.job.size())));
    let mut variants = HashSet::new();
    dearest.retain(|part| variants.insert(part.job.variant));
    dearest.truncate(effort.variants_a_table);
    let samples = dearest.par_iter().map(|part| Samples::take(part, effort));
    let samples = samples.collect::<Result<Vec<_>>>()?;
    let needs = |part: &&Part<'_>| {
        let own = dearest
            .iter()
            .position(|it| it.job.variant == part.job.variant);
        samples[own.unwrap_or(0)].needs(part)
    };
    parts.iter().map(needs).collect()
}

/// What solving one span took.
#[derive(Clone, Copy, Default)]
struct Sample {
    /// The span's cost, as it was planned.
    scale: f64,
    rows: f64,
    steps: f64,
    seconds: f64,
    /// The solver's peak, without the Parquet writer's buffers, which do not grow with the rows.
    memory: f64,
    disk: f64,
}

/// By growing scale.
struct Samples(Vec<Sample>);

impl Samples {
    /// Solves ever larger versions of a part's job, until the effort is spent.
    fn take(part: &Part<'_>, effort: Effort) -> Result<Samples> {
        let started = Instant::now();
        let census = part.table.census;
        let largest = census.is_foreseeable.then(|| Job::clone(&part.job));
        let mut jobs = Vec::from_iter(std::iter::successors(largest, Job::smaller));
        let mut samples = Samples(Vec::new());
        while let Some(job) = jobs.pop() {
            let work = census.work(&job)?;
            let span = miniature(part, &work)?;
            let scale = scale(&job, work.load(&span).cost as f64);
            if let Some(last) = samples.0.last() {
                let seconds = started.elapsed().as_secs_f64() + last.seconds * scale / last.scale;
                if scale < STRIDE * last.scale && !jobs.is_empty() {
                    continue;
                } else if seconds > effort.patience.as_secs_f64() {
                    break;
                }
            }
            match solve(part.table, &job, &span, effort.steps)? {
                Some(sample) if sample.rows > 0.0 => samples.0.push(Sample { scale, ..sample }),
                Some(_) => {}
                None => break,
            }
        }
        Ok(samples)
    }

    /// The power of the scale by which a measure grows towards the last sample.
    fn power(&self, measure: impl Fn(&Sample) -> f64) -> Option<f64> {
        let (last, earlier) = self.0.split_last()?;
        let is_far = |sample: &&Sample| SPREAD * sample.scale <= last.scale;
        let first = earlier.iter().rfind(is_far).or(earlier.first())?;
        let power = (measure(last) / measure(first)).ln() / (last.scale / first.scale).ln();
        power.is_finite().then_some(power)
    }

    fn needs(&self, part: &Part<'_>) -> Result<Needs> {
        let last = self.0.last().copied().unwrap_or_default();
        // A range has its share of what its whole job takes. A family is solved by itself.
        let own = part.load.cost as f64;
        let whole = match is_a_family(part) {
            true => own,
            false => {
                let work = part.table.census.work(&part.job)?;
                work.load(&miniature(part, &work)?).cost as f64
            }
        };
        let share = own / whole.max(1.0);
        let factor = |power: f64| (scale(&part.job, whole) / last.scale.max(1.0)).powf(power);
        // Steps are a steadier guide than the clock. Memory grows as they do once the tables that
        // every solver starts with are full, which in a sample they may not be.
        let by_steps = self.power(|it| it.steps);
        let by_time = by_steps.or(self.power(|it| it.seconds)).unwrap_or(1.0);
        let power_of_time = by_time.clamp(*POWERS.start(), *POWERS.end());
        let by_memory = self.power(|it| it.memory).unwrap_or(0.0);
        let power_of_memory = by_steps.map_or(by_memory, |_| {
            by_memory.midpoint(power_of_time).min(power_of_time)
        });
        let rows = match part.load.rows {
            Some(rows) => rows as f64,
            None => share * last.rows * factor(self.power(|it| it.rows).unwrap_or(1.0)),
        };
        // Larger positions have longer values. The smallest sample is nearly all overhead.
        let overhead = self.0.first().map_or(0.0, |it| it.disk);
        let widening = self
            .power(|it| (it.disk - overhead) / it.rows)
            .unwrap_or(0.0);
        let row_bytes = last.disk / last.rows.max(1.0) * factor(widening.clamp(0.0, MOST_WIDENING));
        // A solver that is kept from part to part may come to hold the whole job.
        let held = match part.job.sharing_group() {
            Some(_) => last.memory,
            None if part.table.census.facts.is_some() => last.memory * share.powf(POWER_OF_SHARE),
            None => last.memory * share,
        };
        Ok(Needs {
            rows,
            disk: (BASE_DISK + rows * row_bytes) * MARGIN,
            memory: (BASE_MEMORY + held * factor(power_of_memory)) * MARGIN,
            least_memory: BASE_MEMORY + held * factor(power_of_memory.min(1.0)) / MARGIN,
            seconds: share * last.seconds * factor(power_of_time),
            is_lower_bound: self.0.is_empty(),
        })
    }
}

/// With the size in it, this grows even where each size has one position.
fn scale(job: &Job, cost: f64) -> f64 {
    cost * (1.0 + f64::from(job.size().unwrap_or(0)))
}

/// Whether a part is of families, and shares no solver with other parts.
fn is_a_family(part: &Part<'_>) -> bool {
    matches!(part.cover.span, Span::Families(_)) && part.job.sharing_group().is_none()
}

/// What stands for a part in a smaller job: the largest family for a family, or else all of it.
fn miniature(part: &Part<'_>, work: &Work) -> Result<Span> {
    let largest = (0..work.families.len()).max_by_key(|&family| work.families[family]);
    Ok(match largest.filter(|_| is_a_family(part)) {
        Some(family) => Span::Families(family..family + 1),
        None => Span::Ordinals(0..work.places.try_into()?),
    })
}

/// `None` if it takes more steps. If it fails for another cause, the real run will say so.
fn solve(table: &Table, job: &Job, span: &Span, steps: u64) -> Result<Option<Sample>> {
    let Table { census, output, .. } = table;
    let mut writer = TrialWriter::new(&census.layouts(job)[*output].fields)?;
    let gauge = Gauge::start();
    let started = Instant::now();
    let mut solver = PartSolver::new(job);
    solver.engine().budget().limit_all_work(steps);
    let mut rows = 0;
    let sink = |batch: Batch<'_>| {
        rows += batch.len();
        unmetered(|| writer.write(&batch))
    };
    let written = census.write(&mut solver, span, vec![(*output, Box::new(sink))]);
    if written.is_err() {
        return Ok(None);
    }
    Ok(Some(Sample {
        scale: 0.0,
        rows: rows as f64,
        steps: (steps - solver.engine().budget().steps_in_hand()) as f64,
        seconds: started.elapsed().as_secs_f64(),
        memory: gauge.peak(),
        disk: writer.finish()? as f64,
    }))
}
