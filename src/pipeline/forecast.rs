//! What some parts would take to write. The same table is solved at smaller sizes, and each cost is
//! scaled up by the power law that those show.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::Part;
use super::cut::JobSpan;
use super::tasks::Task;
use crate::census::{Census, Job, PartSolver};
use crate::memory::{Gauge, unmetered};
use crate::populations::Work;
use crate::solve::Span;
use crate::store::{Batch, PartId, Sink, TrialWriter};

/// The program itself and a Parquet writer's buffers.
const BASE_MEMORY: f64 = 55e6;
/// A part's footer and its entry in the manifest.
const BASE_DISK: f64 = 3e3;
/// A forecast can miss the truth by about this factor, either way.
const MARGIN: f64 = 2.4;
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
    /// Each sample is at least this many times the scale of the last.
    stride: f64,
    /// For each sample. Steps make a forecast repeatable; the clock only cuts short work that takes
    /// none.
    steps: u64,
    patience: Duration,
}

impl Effort {
    /// Enough to tell that a run is far from every limit.
    pub const GLANCE: Effort = Effort {
        variants_a_table: 1,
        stride: 3.0,
        steps: 120_000,
        patience: Duration::from_millis(20),
    };
    pub const THOROUGH: Effort = Effort {
        variants_a_table: 6,
        stride: 1.5,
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

/// The needs of each part, in the same order.
pub fn forecast(parts: &[&Part<'_>], effort: Effort) -> Result<Vec<Needs>> {
    let mut by_tables: BTreeMap<Vec<&str>, Vec<Task<'_>>> = BTreeMap::new();
    for task in Task::all(parts.iter().copied()) {
        let tables = task.0.iter().map(|part| &*part.table.name).collect();
        by_tables.entry(tables).or_default().push(task);
    }
    let found: Vec<_> = by_tables
        .par_iter()
        .map(|(_, tasks)| of_tasks(tasks, effort).with_context(|| tasks[0].first().table.context()))
        .collect();
    let mut needs = HashMap::new();
    for of_tables in found {
        needs.extend(of_tables?);
    }
    Ok(parts.iter().map(|part| needs[&part.id]).collect())
}

/// The tasks write the same tables. The variants with the dearest tasks are sampled, and the
/// dearest stands for the rest.
fn of_tasks<'a>(tasks: &[Task<'a>], effort: Effort) -> Result<Vec<(&'a PartId, Needs)>> {
    let variant = |task: &Task<'_>| task.first().first().job.variant;
    let mut dearest = Vec::from_iter(tasks);
    dearest.sort_by_key(|task| std::cmp::Reverse((task.cost(), task.first().first().job.size())));
    let mut variants = HashSet::new();
    dearest.retain(|task| variants.insert(variant(task)));
    dearest.truncate(effort.variants_a_table);
    let samples = dearest.par_iter().map(|task| Samples::take(task, effort));
    let samples = samples.collect::<Result<Vec<_>>>()?;

    let mut found = Vec::new();
    for task in tasks {
        let own = dearest.iter().position(|it| variant(it) == variant(task));
        for (part, samples) in task.0.iter().zip(&samples[own.unwrap_or(0)]) {
            let of_piece = |piece| samples.needs(part.table.census, piece);
            let of_pieces = part
                .pieces
                .iter()
                .map(of_piece)
                .collect::<Result<Vec<_>>>()?;
            let mut needs: Needs = of_pieces.iter().sum();
            needs.disk += BASE_DISK * MARGIN;
            // A task is solved once for all its parts.
            if part.id != task.first().id {
                needs.seconds = 0.0;
            }
            found.push((&part.id, needs));
        }
    }
    Ok(found)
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

/// Those of one table, by growing scale.
#[derive(Clone, Default)]
struct Samples(Vec<Sample>);

impl Samples {
    /// Solves ever larger versions of a task's job, until the effort is spent. Each of the task's
    /// parts gets its samples.
    fn take(task: &Task<'_>, effort: Effort) -> Result<Vec<Samples>> {
        let started = Instant::now();
        let piece = task.first().first();
        let census = task.first().table.census;
        // A sample would see neither the memory of a script nor all of its time.
        let has_script = piece
            .job
            .populations()
            .any(|it| it.game().ruleset.is_script());
        let is_search = piece.job.population.search().is_some();
        let largest =
            (census.is_foreseeable && !has_script && !is_search).then(|| Job::clone(&piece.job));
        let mut jobs = Vec::from_iter(std::iter::successors(largest, Job::smaller));
        let mut of_parts = vec![Samples::default(); task.0.len()];
        while let Some(job) = jobs.pop() {
            let work = census.work(&job)?;
            let span = miniature(piece, &work)?;
            let scale = scale(&job, work.load(&span).cost as f64);
            let fullest = of_parts.iter().max_by_key(|samples| samples.0.len());
            if let Some((last, earlier)) = fullest.and_then(|samples| samples.0.split_last()) {
                let mut seconds = started.elapsed().as_secs_f64();
                // The time of the smallest sample is all overhead, and says nothing of the next.
                if !earlier.is_empty() {
                    seconds += last.seconds * scale / last.scale;
                }
                if scale < effort.stride * last.scale && !jobs.is_empty() {
                    continue;
                } else if seconds > effort.patience.as_secs_f64() {
                    break;
                }
            }
            let Some(solved) = solve(task, &job, &span, effort.steps)? else {
                break;
            };
            for (samples, sample) in of_parts.iter_mut().zip(solved) {
                if sample.rows > 0.0 {
                    samples.0.push(Sample { scale, ..sample });
                }
            }
        }
        Ok(of_parts)
    }

    /// The power of the scale by which a measure grows towards the last sample.
    fn power(&self, measure: impl Fn(&Sample) -> f64) -> Option<f64> {
        let (last, earlier) = self.0.split_last()?;
        let is_far = |sample: &&Sample| SPREAD * sample.scale <= last.scale;
        let first = earlier.iter().rfind(is_far).or(earlier.first())?;
        let power = (measure(last) / measure(first)).ln() / (last.scale / first.scale).ln();
        power.is_finite().then_some(power)
    }

    fn needs(&self, census: &Census, piece: &JobSpan) -> Result<Needs> {
        let last = self.0.last().copied().unwrap_or_default();
        // A range has its share of what its whole job takes. A family is solved by itself.
        let own = piece.load.cost as f64;
        let whole = match is_a_family(piece) {
            true => own,
            false => {
                let work = census.work(&piece.job)?;
                work.load(&miniature(piece, &work)?).cost as f64
            }
        };
        let share = own / whole.max(1.0);
        let factor = |power: f64| (scale(&piece.job, whole) / last.scale.max(1.0)).powf(power);
        // Steps are a steadier guide than the clock. Memory grows as they do once the tables that
        // every solver starts with are full, which in a sample they may not be.
        let by_steps = self.power(|it| it.steps);
        let by_time = by_steps.or(self.power(|it| it.seconds)).unwrap_or(1.0);
        let power_of_time = by_time.clamp(*POWERS.start(), *POWERS.end());
        let by_memory = self.power(|it| it.memory).unwrap_or(0.0);
        let power_of_memory = by_steps.map_or(by_memory, |_| {
            by_memory.midpoint(power_of_time).min(power_of_time)
        });
        let rows = match piece.load.rows {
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
        let held = match piece.job.sharing_group() {
            Some(_) => last.memory,
            None if census.facts.is_some() => last.memory * share.powf(POWER_OF_SHARE),
            None => last.memory * share,
        };
        Ok(Needs {
            rows,
            disk: rows * row_bytes * MARGIN,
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

/// Whether a piece is of families, and shares no solver with other pieces.
fn is_a_family(piece: &JobSpan) -> bool {
    matches!(piece.span, Span::Families(_)) && piece.job.sharing_group().is_none()
}

/// What stands for a piece in a smaller job: the largest family for a family, or else all of it.
fn miniature(piece: &JobSpan, work: &Work) -> Result<Span> {
    let largest = (0..work.families.len()).max_by_key(|&family| work.families[family]);
    Ok(match largest.filter(|_| is_a_family(piece)) {
        Some(family) => Span::Families(family..family + 1),
        None => Span::Ordinals(0..work.places.try_into()?),
    })
}

/// A sample for each of the task's parts, or `None` if it takes more steps. If it fails for another
/// cause, the real run will say so.
fn solve(task: &Task<'_>, job: &Job, span: &Span, steps: u64) -> Result<Option<Vec<Sample>>> {
    let census = task.first().table.census;
    let layouts = census.layouts(job);
    let mut writers = Vec::new();
    for part in &task.0 {
        writers.push(TrialWriter::new(&layouts[part.table.output].fields)?);
    }
    let gauge = Gauge::start();
    let started = Instant::now();
    let mut solver = PartSolver::new(job);
    solver.engine().budget().limit_all_work(steps);
    let mut sinks: Vec<(usize, Sink<'_>)> = Vec::new();
    for (part, writer) in task.0.iter().zip(&mut writers) {
        let sink = move |batch: Batch<'_>| unmetered(|| writer.write(&batch));
        sinks.push((part.table.output, Box::new(sink)));
    }
    if census.write(&mut solver, span, sinks).is_err() {
        return Ok(None);
    }
    let solving = Sample {
        steps: (steps - solver.engine().budget().steps_in_hand()) as f64,
        seconds: started.elapsed().as_secs_f64(),
        memory: gauge.peak(),
        ..Sample::default()
    };
    let sample = |writer: TrialWriter| {
        Ok(Sample {
            rows: writer.rows() as f64,
            disk: writer.finish()? as f64,
            ..solving
        })
    };
    let samples: Result<Vec<Sample>> = writers.into_iter().map(sample).collect();
    samples.map(Some)
}
