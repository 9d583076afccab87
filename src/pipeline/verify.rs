//! Solving a seeded sample of stored rows again, with no shortcuts.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::{Result, bail};
use rayon::prelude::*;

use super::cut::JobSpan;
use super::{Part, Plan, Table};
use crate::census::{DEFAULT_BUDGET, IS_RECORD, Job, PartSolver};
use crate::game::{self, Disagreement, engine_error};
use crate::solve::Span;
use crate::store::{
    Batch, Cell, DataError, Dataset, Field, Manifest, PartId, StoredRows, read_rows,
};

pub(super) const AT_FAULT: &str =
    "The part is as it was written, so a solver is at fault: please report this";

#[derive(Clone, Copy, Default)]
pub struct Sampled {
    pub agreed: usize,
    /// Rows too large for the plain solver.
    pub skipped: usize,
    /// Those of them that are the last record of a search.
    pub records_skipped: usize,
}

impl Sampled {
    pub fn plus(self, other: Sampled) -> Sampled {
        Sampled {
            agreed: self.agreed + other.agreed,
            skipped: self.skipped + other.skipped,
            records_skipped: self.records_skipped + other.records_skipped,
        }
    }
}

impl Plan {
    /// The parts that a manifest lists, each with the work behind it.
    pub fn stored_parts(&self, manifest: &Manifest) -> Result<Vec<Part<'_>>> {
        self.parts(&self.covered(&manifest.part_ids())?)
    }
}

/// Draws about `per_table` rows from each table, spread over its parts, and compares every column.
/// Gives the result for each table. Tables of certificates are left to their checker. The best row
/// of each search is always among those drawn.
pub fn solve_sample<'a>(
    dataset: &Dataset,
    manifest: &Manifest,
    parts: &'a [Part<'_>],
    per_table: usize,
    seed: u64,
) -> Result<BTreeMap<&'a str, Sampled>> {
    let resources = manifest.resources.iter();
    let rows: HashMap<&PartId, u64> = resources.map(|it| (&it.id, it.record.rows)).collect();
    let mut random = fastrand::Rng::with_seed(seed);
    let mut samples = Vec::new();
    for parts in parts.chunk_by(|a, b| a.id.table == b.id.table) {
        let mut own = Vec::new();
        for part in parts {
            let missing = || DataError(format!("the manifest does not list {}", part.id));
            own.push((part, *rows.get(&part.id).ok_or_else(missing)?));
        }
        own.retain(|&(part, rows)| {
            rows > 0 && !part.table.holds_certificates() && !part.table.is_of_passed_over()
        });
        random.shuffle(&mut own);
        let each = per_table.div_ceil(own.len().max(1));
        for (place, (part, rows)) in own.into_iter().enumerate() {
            let mut offsets: BTreeSet<u64> = match rows <= each as u64 {
                _ if place >= per_table => BTreeSet::new(),
                true => (0..rows).collect(),
                false => (0..each).map(|_| random.u64(0..rows)).collect(),
            };
            let record = last_record(dataset, part)?;
            offsets.extend(record);
            if !offsets.is_empty() {
                samples.push((part, rows, Vec::from_iter(offsets), record));
            }
        }
    }
    let bar = crate::progress::bar("samples", samples.len() as u64);
    let checks = samples.par_iter().with_max_len(1);
    let results = checks.map(|(part, rows, offsets, record)| {
        check_part(dataset, part, *rows, offsets, *record).inspect(|_| bar.inc(1))
    });
    let mut by_table: BTreeMap<&str, Sampled> = BTreeMap::new();
    for ((part, ..), result) in samples.iter().zip(results.collect::<Result<Vec<_>>>()?) {
        let total = by_table.entry(&part.id.table).or_default();
        *total = total.plus(result);
    }
    Ok(by_table)
}

/// If a part is that of a search: the offset of its best row.
fn last_record(dataset: &Dataset, part: &Part<'_>) -> Result<Option<u64>> {
    if part.first().job.population.search().is_none() {
        return Ok(None);
    }
    let mut rows = StoredRows::open(&dataset.path(&part.id))?;
    let (mut offset, mut record) = (0, None);
    while let Some(row) = rows.next_if(|_| true)? {
        if *row.get(IS_RECORD) == Cell::Bool(true) {
            record = Some(offset);
        }
        offset += 1;
    }
    Ok(record)
}

fn check_part(
    dataset: &Dataset,
    part: &Part<'_>,
    rows: u64,
    offsets: &[u64],
    record: Option<u64>,
) -> Result<Sampled> {
    let path = dataset.path(&part.id);
    let blame = match part.first().job.game().ruleset.is_script() {
        true => {
            "Check the script's split and standard, and that its functions always give the same"
        }
        false => AT_FAULT,
    };
    let wrong = |what: String| DataError(format!("{}: {what}. {blame}", path.display()));
    let planned: Option<u64> = part.pieces.iter().map(|piece| piece.load.rows).sum();
    if planned.is_some_and(|planned| planned != rows) {
        bail!(wrong(format!(
            "it has {rows} rows, which is not the number planned"
        )));
    }
    let Table { census, fields, .. } = part.table;
    // In a table of facts, a row's ordinal is its place.
    let is_ordinal = |field: &Field| field.name == "ordinal" && census.facts.is_some();
    let ordinal = fields.iter().position(is_ordinal);
    let mut sampled = Sampled::default();
    let mut whole_part = None;
    let stored_rows = read_rows(&path, fields, offsets)?;
    for (index, (&offset, stored)) in offsets.iter().zip(stored_rows).enumerate() {
        let ordinal = ordinal.and_then(|column| u64::try_from(stored[column].as_integer()?).ok());
        let piece = piece_of_searched_row(part, &stored)?;
        let piece = piece.or_else(|| piece_of_row(&part.pieces, offset, ordinal));
        let job = &piece.as_ref().unwrap_or(part.first()).job;
        let layout = census.layouts(job).swap_remove(part.table.output);
        let plain = match piece {
            Some(piece) => solve_plainly(part, &[piece], &[0])?.map(|mut rows| rows.pop()),
            None => {
                if whole_part.is_none() {
                    whole_part = Some(solve_plainly(part, &part.pieces, offsets)?);
                }
                let solved = whole_part.as_ref().and_then(Option::as_ref);
                solved.map(|rows| rows.get(index).cloned())
            }
        };
        let Some(plain) = plain else {
            sampled.skipped += 1;
            sampled.records_skipped += usize::from(record == Some(offset));
            continue;
        };
        let plain =
            plain.ok_or_else(|| wrong(format!("the plain solver gives no row {offset}")))?;
        for (Field { name, .. }, stored) in fields.iter().zip(&stored) {
            let place = layout.fields.iter().position(|field| field.name == *name);
            if let Some(plain) = place
                .map(|place| &plain[place])
                .filter(|plain| *plain != stored)
            {
                bail!(wrong(format!(
                    "row {offset} has {name} = {stored}, and the plain solver gives {plain}"
                )));
            }
        }
        sampled.agreed += 1;
    }
    Ok(sampled)
}

/// If a part is that of a search: a piece that lists the position of one of its rows.
fn piece_of_searched_row(part: &Part<'_>, row: &[Cell]) -> Result<Option<JobSpan>> {
    let piece = part.first();
    let Some(search) = piece.job.population.search() else {
        return Ok(None);
    };
    let mut cells = part.table.fields.iter().zip(row);
    let position = cells.find(|(field, _)| field.name == "position");
    let step = cells.next().and_then(|(_, cell)| cell.as_integer());
    let text = position
        .map(|(_, cell)| cell.to_string())
        .unwrap_or_default();
    let job = Job {
        population: search.tried(&text, step.unwrap_or(0) as i64)?,
        budget: piece.job.budget.max(DEFAULT_BUDGET),
        ..Job::clone(&piece.job)
    };
    Ok(Some(JobSpan {
        job: Arc::new(job),
        ..piece.clone()
    }))
}

/// A piece with just the row at `offset` and a bounded budget, if rows can be computed singly.
/// `place` is where the row itself says that it is.
fn piece_of_row(pieces: &[JobSpan], mut offset: u64, place: Option<u64>) -> Option<JobSpan> {
    let (last, earlier) = pieces.split_last()?;
    let mut piece = last;
    for candidate in earlier {
        let Some(past) = offset.checked_sub(candidate.load.rows?) else {
            piece = candidate;
            break;
        };
        offset = past;
    }
    let place = match (&piece.span, piece.load.rows) {
        (Span::Ordinals(places), Some(_)) => places.start + offset,
        _ => place?,
    };
    let job = Job {
        budget: piece.job.budget.min(DEFAULT_BUDGET),
        ..Job::clone(&piece.job)
    };
    Some(JobSpan {
        job: Arc::new(job),
        span: Span::Ordinals(place..place + 1),
        load: piece.load,
    })
}

/// The rows of some pieces at these offsets; `None` if they are too large for the plain solver.
fn solve_plainly(
    part: &Part<'_>,
    pieces: &[JobSpan],
    offsets: &[u64],
) -> Result<Option<Vec<Vec<Cell>>>> {
    let Table { census, output, .. } = part.table;
    let mut rows = Vec::new();
    let mut first = 0;
    let written = pieces.iter().try_for_each(|piece| {
        let own_offsets = Vec::from_iter(offsets.iter().filter_map(|it| it.checked_sub(first)));
        let sink = |batch: Batch<'_>| {
            let within = offsets
                .iter()
                .filter_map(|offset| offset.checked_sub(first))
                .filter(|&row| row < batch.len() as u64);
            rows.extend(within.map(|row| batch.row(row as usize)));
            first += batch.len() as u64;
            Ok(())
        };
        let mut solver = PartSolver::by_textbook(&piece.job, &own_offsets);
        census.write(&mut solver, &piece.span, vec![(*output, Box::new(sink))])
    });
    let Err(error) = written else {
        return Ok(Some(rows));
    };
    match engine_error(&error) {
        Some(game::Error::OverBudget | game::Error::TooTall) => Ok(None),
        // In notation, such a loopy game has no moves to play out.
        Some(game::Error::NotAStopper | game::Error::Unresolved) => Ok(None),
        _ if error.is::<Disagreement>() => {
            bail!(DataError(format!("{}: {error:#}. {AT_FAULT}", part.id)))
        }
        _ => Err(error),
    }
}
