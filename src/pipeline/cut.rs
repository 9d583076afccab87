//! Cutting a plan into parts, around those that are stored already, however they were cut.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::cover::{Cover, is_of_variant};
use super::plan::sizes_of;
use super::{Plan, Table};
use crate::census::{DependsOn, Job};
use crate::populations::{LEAST_COST, Load, Work, groups};
use crate::solve::Span;
use crate::store::{PartId, Sizes};

/// One file of a dataset, and how to compute it.
pub struct Part<'a> {
    pub id: PartId,
    pub cover: Cover,
    pub table: &'a Table,
    /// In order. Only a sweep has parts of several, whose cover then numbers its pieces.
    pub pieces: Vec<JobSpan>,
}

/// One span of one job.
#[derive(Clone)]
pub struct JobSpan {
    /// A table shares its very jobs with its companions.
    pub job: Arc<Job>,
    pub span: Span,
    pub load: Load,
}

/// In a sweep, a file is worth this many times the usual work, since each variant has a solver of
/// its own.
const PIECES_WORTH: u64 = 8;

impl Part<'_> {
    pub fn first(&self) -> &JobSpan {
        &self.pieces[0]
    }

    pub fn cost(&self) -> u64 {
        self.pieces
            .iter()
            .fold(0, |total, it| total.saturating_add(it.load.cost))
    }
}

/// Some files, each with the rows that it has.
pub type Covered = Vec<(PartId, Cover)>;

impl Plan {
    /// Every part, table by table. Those among `stored` keep their cuts and, within their own table
    /// and variant, their names. Storing some of these parts too changes none of them, so shards
    /// agree on them.
    pub fn parts(&self, stored: &[(PartId, Cover)]) -> Result<Vec<Part<'_>>> {
        let mut by_definition: HashMap<&str, Vec<&Cover>> = HashMap::new();
        let mut by_cover: HashMap<&Cover, Vec<&PartId>> = HashMap::new();
        for (id, cover) in stored {
            let covers = by_definition.entry(&cover.definition).or_default();
            covers.push(cover);
            by_cover.entry(cover).or_default().push(id);
        }
        let mut parts = Vec::new();
        for companions in self.tables.chunk_by(|_, next| next.output > 0) {
            let mut cuts = Vec::new();
            for job in &companions[0].jobs {
                let definitions = companions.iter().map(|it| &*it.definitions[job.variant]);
                let covers = definitions.filter_map(|it| by_definition.get(it)).flatten();
                let own = companions[0].cuts(job, &Vec::from_iter(covers.copied()));
                cuts.extend(own.with_context(|| companions[0].context())?);
            }
            let mut bundles = companions[0].bundled(cuts);
            bundles.sort_by_key(|pieces| {
                let job = &pieces[0].job;
                (sizes_of(job).from, sizes_of(job).to, job.variant)
            });
            for table in companions {
                for pieces in bundles.iter().cloned() {
                    let (cover, variant) = (table.cover(&pieces), pieces[0].job.variant);
                    let mut names = by_cover.get(&cover).into_iter().flatten().copied();
                    let name =
                        names.find(|id| id.table == table.name && is_of_variant(id, variant));
                    let id = name
                        .cloned()
                        .unwrap_or_else(|| cover.part(&table.name, variant));
                    parts.push(Part {
                        id,
                        cover,
                        table,
                        pieces,
                    });
                }
            }
        }
        Ok(parts)
    }
}

impl Table {
    /// The number of rows, if it is known without solving them.
    pub fn known_rows(&self) -> Result<Option<u128>> {
        let mut total = Some(0u128);
        for variant in &self.jobs {
            for job in self.jobs_by_size(variant, &[])? {
                let rows = self.census.work(&job).with_context(|| self.context())?.rows;
                total = total
                    .zip(rows)
                    .map(|(total, rows)| total.saturating_add(rows));
            }
        }
        Ok(total)
    }

    /// The pieces of each part. Certificates are checked one variant to a file, and each search has
    /// its own.
    fn bundled(&self, pieces: Vec<JobSpan>) -> Vec<Vec<JobSpan>> {
        let is_search = self.jobs[0].population.search().is_some();
        if !self.is_sweep || self.census.certificates.is_some() || is_search {
            return pieces.into_iter().map(|piece| vec![piece]).collect();
        }
        let costs = Vec::from_iter(pieces.iter().map(|it| it.load.cost.div_ceil(PIECES_WORTH)));
        let bundle = |run: Range<u64>| pieces[run.start as usize..run.end as usize].to_vec();
        groups(&costs).into_iter().map(bundle).collect()
    }

    fn cover(&self, pieces: &[JobSpan]) -> Cover {
        let of_piece = |piece: &JobSpan| Cover {
            definition: self.definitions[piece.job.variant].clone(),
            sizes: sizes_of(&piece.job),
            span: piece.span.clone(),
        };
        match pieces {
            [piece] => of_piece(piece),
            _ => Cover::of_several(&Vec::from_iter(pieces.iter().map(of_piece))),
        }
    }

    fn cuts(&self, variant: &Job, stored: &[&Cover]) -> Result<Vec<JobSpan>> {
        let mut spans_by_sizes: HashMap<Sizes, Vec<&Span>> = HashMap::new();
        for cover in stored {
            let own = spans_by_sizes.entry(cover.sizes).or_default();
            own.push(&cover.span);
        }
        let mut cuts = Vec::new();
        for job in self.jobs_by_size(variant, stored)? {
            let job = Arc::new(job);
            let work = self.census.work(&job)?;
            let stored = spans_by_sizes.remove(&sizes_of(&job)).unwrap_or_default();
            for span in spans(&work, &stored)? {
                let (job, load) = (job.clone(), work.load(&span));
                cuts.push(JobSpan { job, span, load });
            }
        }
        Ok(cuts)
    }

    /// A job for each size, or for each run of sizes that go together.
    pub(super) fn jobs_by_size(&self, variant: &Job, stored: &[&Cover]) -> Result<Vec<Job>> {
        let depends_on = self.census.depends_on;
        let is_whole = depends_on == DependsOn::AllSizes || variant.population.search().is_some();
        let sizes = match variant.population.sizes() {
            Some(sizes) if !is_whole => sizes,
            _ => return Ok(vec![variant.clone()]),
        };
        let first = u64::from(*sizes.start());
        let go_together =
            self.census.facts.is_some() && variant.population.has_sizes_that_go_together();
        let cost = |size: u32| match depends_on {
            DependsOn::SizeNumberInOnePass => Ok(0),
            _ if go_together => {
                let job = self.job_of_sizes(variant, Sizes::new(size, size));
                Ok(u64::try_from(job.count()?).unwrap_or(u64::MAX))
            }
            _ => Ok(LEAST_COST),
        };
        let costs = sizes.map(cost).collect::<Result<Vec<u64>>>()?;
        let usual = groups(&costs)
            .into_iter()
            .map(|it| first + it.start..first + it.end);
        let stored = stored
            .iter()
            .map(|it| it.sizes.from.into()..u64::from(it.sizes.to) + 1);
        let job = |run: Range<u64>| {
            let sizes = Sizes::new(run.start as u32, (run.end - 1) as u32);
            self.job_of_sizes(variant, sizes)
        };
        let runs = tiles(usual.collect(), stored);
        Ok(runs.into_iter().map(job).collect())
    }

    /// A list has no sizes, and stays whole.
    pub(super) fn job_of_sizes(&self, variant: &Job, Sizes { from, to }: Sizes) -> Job {
        let mut job = variant.clone();
        if let Some(population) = variant.population.of_sizes(from..=to) {
            job.population = population;
        }
        let first = sizes_of(variant).from;
        if self.census.depends_on == DependsOn::SizesSoFar && first < from {
            job.earlier = variant.population.of_sizes(first..=from - 1);
        }
        job
    }
}

/// Large work goes by whole families, so that its spans share little. Stored parts decide.
fn spans(work: &Work, stored: &[&Span]) -> Result<Vec<Span>> {
    let mut places = Vec::new();
    let mut families = Vec::new();
    for span in stored {
        match span {
            Span::Ordinals(range) => places.push(range.clone()),
            Span::Families(range) => families.push(range.start as u64..range.end as u64),
        }
    }
    let ranges = work.ranges()?;
    let is_by_families =
        !families.is_empty() || places.is_empty() && work.places > u128::from(LEAST_COST);
    if is_by_families && !work.families.is_empty() {
        let span = |range: Range<u64>| Span::Families(range.start as usize..range.end as usize);
        let runs = tiles(groups(&work.families), families);
        return Ok(runs.into_iter().map(span).collect());
    }
    let runs = tiles(ranges, places);
    Ok(runs.into_iter().map(Span::Ordinals).collect())
}

/// Covers what the consecutive `usual` ranges do, with stored ranges where they fit, the longer
/// first, and with pieces of the usual ones between them.
fn tiles(usual: Vec<Range<u64>>, stored: impl IntoIterator<Item = Range<u64>>) -> Vec<Range<u64>> {
    let Some(last) = usual.last().map(|it| it.end).filter(|&end| end > 0) else {
        return usual;
    };
    let mut stored_ends = BTreeMap::new();
    for range in stored
        .into_iter()
        .filter(|it| !it.is_empty() && it.end <= last)
    {
        let end = stored_ends.entry(range.start).or_insert(range.end);
        *end = range.end.max(*end);
    }
    let mut tiles = Vec::new();
    let mut start = usual[0].start;
    while start < last {
        let usual_end = usual[usual.partition_point(|it| it.end <= start)].end;
        let end = match stored_ends.range(start..).next() {
            Some((&next, &end)) if next == start => end,
            Some((&next, _)) => usual_end.min(next),
            None => usual_end,
        };
        tiles.push(start..end);
        start = end;
    }
    tiles
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_cover_each_place_once_and_stay_when_some_are_stored() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let usual = Vec::from_iter((1..5).map(|tile| 5 * tile..5 * tile + 5));
            let count = random.usize(..6);
            let mut stored = Vec::from_iter((0..count).map(|_| random.u64(..30)..random.u64(..30)));
            let found = tiles(usual.clone(), stored.clone());
            assert!(found.iter().cloned().flatten().eq(5..25));
            if let [only] = &stored[..] {
                let fits = !only.is_empty() && 5 <= only.start && only.end <= 25;
                assert_eq!(found.contains(only), fits);
            }
            stored.extend(found.iter().filter(|_| random.bool()).cloned());
            assert_eq!(tiles(usual, stored), found);
        }
    }
}
