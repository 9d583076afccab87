//! Writing the parts that a dataset lacks.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::str::FromStr;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::{Complete, Part, Plan};
use crate::census::Work;
use crate::store::{Dataset, Lock, Manifest, PartId, PartRecord, PartWriter};

/// Share `index` of `count`, from 0.
#[derive(Clone, Copy)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

impl FromStr for Shard {
    type Err = String;
    fn from_str(text: &str) -> Result<Shard, String> {
        let numbers = text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        match numbers {
            Some((index, count)) if index < count => Ok(Shard { index, count }),
            _ => Err("expected I/N with I from 0 to N-1, such as 0/4".to_owned()),
        }
    }
}

impl Shard {
    /// Deals the parts out, dearest first, each to the shard with the least work so far.
    pub fn select<'a, 'p>(self, parts: &'a [Part<'p>]) -> Vec<&'a Part<'p>> {
        let mut loads: BinaryHeap<_> = (0..self.count.min(parts.len())).map(|shard| Reverse((0u128, shard))).collect();
        let mut own = dearest_first(parts.iter().collect());
        own.retain(|part| {
            let Reverse((load, shard)) = loads.pop().expect("there is a shard if there is a part");
            loads.push(Reverse((load + 1 + u128::from(part.piece.cost), shard)));
            shard == self.index
        });
        own
    }
}

fn dearest_first<'a, 'p>(mut parts: Vec<&'a Part<'p>>) -> Vec<&'a Part<'p>> {
    parts.sort_by_key(|part| Reverse(part.piece.cost));
    parts
}

/// What a run did.
pub struct Outcome {
    pub parts: usize,
    pub written: usize,
    pub rows: u64,
    /// The whole dataset, unless only a shard was run.
    pub complete: Option<Complete>,
}

impl Plan {
    /// Makes the dataset's folders, and shows that they can be written to.
    pub fn prepare(&self, dataset: &Dataset) -> Result<()> {
        dataset.manifest()?;
        Dataset::prepare_folder(dataset.root())?;
        self.tables.iter().try_for_each(|table| Dataset::prepare_folder(&dataset.root().join(&table.name)))
    }

    /// Takes back or writes the parts that are missing or damaged, at most `at_once` at a time.
    /// The stale ones have been set aside.
    pub fn run(&self, dataset: &Dataset, lock: &Lock, shard: Option<Shard>, at_once: usize) -> Result<Outcome> {
        let parts = self.parts()?;
        let own = shard.map_or_else(|| parts.iter().collect(), |shard| shard.select(&parts));
        self.prepare(dataset)?;
        // Without the lock, a temporary file may be that of a shard which is still running.
        let is_alone = shard.is_none() && lock.is_held();
        if is_alone {
            Dataset::sweep_temporaries(dataset.root())?;
        }

        let aside = parts_aside_by_content(dataset)?;
        let (mut records, mut wanted) = (HashMap::new(), Vec::new());
        for (part, found) in own.iter().zip(dataset.inspect(&own.iter().map(|part| &part.id).collect::<Vec<_>>())?) {
            let mut record = found.ok();
            for candidate in aside.get(&part.id.content()).into_iter().flatten() {
                if record.is_none() {
                    record = dataset.take_back(candidate, &part.id)?;
                }
            }
            match record {
                Some(record) => _ = records.insert(&part.id, record),
                None => wanted.push(*part),
            }
        }
        if is_alone {
            dataset.remove_emptied_folders(&self.table_names())?;
        }
        // A manifest vouches for a whole dataset, so none stays while parts are changing.
        if shard.is_none() && !wanted.is_empty() {
            Dataset::remove_file(&dataset.manifest_path())?;
        }
        let written = wanted.len();
        records.extend(
            write_all(&self.name, dataset, dearest_first(wanted), at_once)?
                .into_iter()
                .map(|(part, record)| (&part.id, record)),
        );

        let mut outcome = Outcome {
            parts: own.len(),
            written,
            rows: records.values().map(|record| record.rows).sum(),
            complete: None,
        };
        if shard.is_none() {
            let parts: Vec<_> = parts.iter().map(|part| (part.id.clone(), records[&part.id].clone())).collect();
            Dataset::replace_file(
                &dataset.manifest_path(),
                Manifest::text(&self.name, &self.record, &self.table_records(), &parts).as_bytes(),
            )?;
            let survey = dataset.survey(&parts.iter().map(|part| &part.0).collect::<Vec<_>>(), None)?;
            outcome.complete = Some(Complete::new(dataset, parts, &survey));
        }
        Ok(outcome)
    }
}

fn parts_aside_by_content(dataset: &Dataset) -> Result<HashMap<String, Vec<PartId>>> {
    let mut parts: HashMap<String, Vec<PartId>> = HashMap::new();
    for part in dataset.parts_aside()? {
        parts.entry(part.content()).or_default().push(part);
    }
    Ok(parts)
}

fn write_all<'a, 'p>(
    label: &str,
    dataset: &Dataset,
    parts: Vec<&'a Part<'p>>,
    at_once: usize,
) -> Result<Vec<(&'a Part<'p>, PartRecord)>> {
    let bar = crate::progress::bar(label, parts.iter().fold(0, |cost, part| cost.saturating_add(part.piece.cost)));
    let queue = Mutex::new(parts.into_iter());
    let queue = || queue.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    let worker = |_| {
        let written = std::iter::from_fn(|| queue().next()).map(|part| Ok((part, write(dataset, part, &bar)?)));
        // After a failure the other workers finish the parts in hand, and take no more.
        written.collect::<Result<Vec<_>>>().inspect_err(|_| queue().by_ref().for_each(drop))
    };
    let workers = (0..rayon::current_num_threads().min(at_once).max(1)).into_par_iter().with_max_len(1);
    Ok(workers.map(worker).collect::<Result<Vec<_>>>()?.concat())
}

fn write(dataset: &Dataset, part: &Part<'_>, bar: &ProgressBar) -> Result<PartRecord> {
    let (path, piece) = (dataset.path(&part.id), &part.piece);
    let cannot_write =
        || format!("cannot write {} (finished parts are kept; the next run goes on from them)", path.display());
    let mut writer = PartWriter::create(dataset.root(), &part.table.fields).with_context(cannot_write)?;
    let cost_per_row = piece.rows.and_then(|rows| piece.cost.checked_div(rows)).unwrap_or(0);
    let mut sink = |batch: crate::store::Batch| {
        bar.inc(cost_per_row * batch.len() as u64);
        writer.write(&batch).with_context(cannot_write)
    };
    part.table.census.method.write(&mut Work::new(part.job), piece, &mut sink).with_context(|| part.table.context())?;
    let rows = writer.rows();
    ensure!(
        piece.rows.is_none_or(|planned| planned == rows),
        "{}: the ruleset gave {rows} rows, which is not its own count",
        part.table.context()
    );
    bar.inc(piece.cost - cost_per_row * rows);
    writer.finish(&path).with_context(cannot_write)
}
