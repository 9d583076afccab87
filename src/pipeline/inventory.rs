//! How the files of a dataset stand to a plan, which may have changed since they were written.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt;
use std::path::Path;

use anyhow::{Result, bail};

use super::audit::describe;
use super::cover::Cover;
use super::{Part, Plan, Shard, read_manifest};
use crate::store::{DataError, Dataset, Extra, Manifest, PartId};
use crate::units::byte_size;

/// Some parts, for a message.
#[derive(Default)]
pub struct Stock {
    pub parts: Vec<PartId>,
    bytes: u64,
}

impl Stock {
    fn add(&mut self, part: &PartId, path: &Path) {
        self.parts.push(part.clone());
        self.bytes += path.metadata().map_or(0, |file| file.len());
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }
}

/// As in `9 parts (1.2 MB) of rows`.
impl fmt::Display for Stock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tables = BTreeSet::from_iter(self.parts.iter().map(|part| part.table.as_str()));
        let tables = Vec::from_iter(tables).join(", ");
        let count = self.parts.len();
        let noun = if count == 1 { "part" } else { "parts" };
        let size = byte_size(self.bytes as f64);
        write!(f, "{count} {noun} ({size}) of {tables}")
    }
}

pub struct Inventory<'a> {
    pub manifest: Option<Manifest>,
    /// The plan's parts, cut around those that are stored.
    pub parts: Vec<Part<'a>>,
    /// The parts in the tables' folders that the plan does not name.
    pub(super) stale: Vec<PartId>,
    /// Those of them that the plan has no use for under any name.
    pub leaving: Stock,
    /// The parts that were set aside before, and that the plan has no use for.
    pub unused: Stock,
    /// The parts, stale or set aside, whose rows the plan lacks.
    pub returning: Stock,
    /// For each planned part that one of those will become, that one.
    pub(super) sources: HashMap<PartId, PartId>,
    /// The planned parts that are neither in their place nor returning.
    pub unsolved: HashSet<PartId>,
    foreign: Vec<PartId>,
}

impl<'a> Inventory<'a> {
    /// This goes by names. Whether a part is intact shows only when it is read.
    pub fn take(plan: &'a Plan, dataset: &Dataset) -> Result<Inventory<'a>> {
        let manifest = read_manifest(dataset)?;
        // In this order, a part that a shard is setting aside is not missed.
        let files = dataset.files()?;
        let aside = dataset.parts_aside()?;
        let covered = plan.covered(&[&files[..], &aside].concat())?;
        let parts = plan.parts(&covered)?;
        let covers: HashMap<PartId, Cover> = covered.into_iter().collect();

        let planned: HashSet<&PartId> = parts.iter().map(|part| &part.id).collect();
        let listed: HashSet<PartId> = manifest.iter().flat_map(Manifest::part_ids).collect();
        let mut stale = Vec::new();
        let mut foreign = Vec::new();
        for file in files.iter().filter(|file| !planned.contains(file)) {
            let is_in_a_table = plan.tables.iter().any(|table| table.name == file.table);
            match dataset.extra(file) {
                Some(Extra::Stale) => stale.push(file.clone()),
                // Another shard has just set it aside.
                None if covers.contains_key(file) && !aside.contains(file) => {
                    stale.push(file.clone())
                }
                Some(Extra::Foreign) if listed.contains(file) => stale.push(file.clone()),
                Some(Extra::Foreign) if is_in_a_table => foreign.push(file.clone()),
                _ => {}
            }
        }

        let mut missing: HashMap<&Cover, Vec<PartId>> = HashMap::new();
        for Part { id, cover, .. } in &parts {
            if !dataset.path(id).is_file() {
                missing.entry(cover).or_default().push(id.clone());
            }
        }
        let mut sources = HashMap::new();
        let [mut leaving, mut unused, mut returning] = <[Stock; 3]>::default();
        let mut place = |file: &PartId, path: &Path, unwanted: &mut Stock| match covers
            .get(file)
            .and_then(|cover| missing.get_mut(cover)?.pop())
        {
            Some(wanted) => {
                sources.insert(wanted, file.clone());
                returning.add(file, path);
            }
            None => unwanted.add(file, path),
        };
        for file in &stale {
            place(file, &dataset.path(file), &mut leaving);
        }
        for file in &aside {
            place(file, &dataset.aside_path(file), &mut unused);
        }
        let unsolved = missing.into_values().flatten().collect();
        Ok(Inventory {
            manifest,
            parts,
            stale,
            leaving,
            unused,
            returning,
            sources,
            unsolved,
            foreign,
        })
    }

    /// The parts of one shard, or else all of them.
    pub fn parts_of(&self, shard: Option<Shard>) -> Vec<&Part<'_>> {
        match shard {
            Some(shard) => shard.select(&self.parts),
            None => self.parts.iter().collect(),
        }
    }

    /// Stops at a file that a reader would count, and that is not ours to move.
    pub fn refuse_foreign_files(&self, dataset: &Dataset) -> Result<()> {
        if let Some(file) = self.foreign.first() {
            let fault = describe(dataset, file, Extra::Foreign);
            bail!(DataError(format!("{fault}, then run again")));
        }
        Ok(())
    }
}
