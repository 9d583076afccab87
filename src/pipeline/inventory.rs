//! How the files of a dataset stand to a plan, which may have changed since they were written.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt;
use std::path::Path;

use anyhow::{Result, bail};

use super::Part;
use super::audit::foreign_file;
use crate::store::{DataError, Dataset, PartId};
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
        let tables = Vec::from_iter(BTreeSet::from_iter(
            self.parts.iter().map(|part| part.table.as_str()),
        ));
        let noun = if self.parts.len() == 1 {
            "part"
        } else {
            "parts"
        };
        write!(
            f,
            "{} {noun} ({}) of {}",
            self.parts.len(),
            byte_size(self.bytes as f64),
            tables.join(", ")
        )
    }
}

pub struct Inventory {
    /// Whether no manifest lists just the plan's parts, so that a report may have been made from
    /// others.
    pub is_outdated: bool,
    /// The parts in the tables' folders that the plan does not name.
    stale: Vec<PartId>,
    /// Those of them that the plan has no use for under any name.
    pub leaving: Stock,
    /// The parts that were set aside before, and that the plan has no use for.
    pub unused: Stock,
    /// The parts, stale or set aside, whose rows the plan lacks.
    pub returning: Stock,
    /// The planned parts that are neither in their place nor returning.
    pub unsolved: HashSet<PartId>,
    foreign: Vec<PartId>,
}

impl Inventory {
    /// This goes by names. Whether a part is intact shows only when it is read.
    pub fn take(parts: &[Part<'_>], dataset: &Dataset) -> Result<Inventory> {
        let manifest = dataset.manifest()?;
        let planned: Vec<&PartId> = parts.iter().map(|part| &part.id).collect();
        let survey = dataset.survey(&planned, manifest.as_ref())?;
        let mut missing: HashMap<String, Vec<PartId>> = HashMap::new();
        for part in planned.iter().filter(|part| !dataset.path(part).is_file()) {
            missing
                .entry(part.content())
                .or_default()
                .push((*part).clone());
        }

        let [mut leaving, mut unused, mut returning] = <[Stock; 3]>::default();
        let mut is_wanted = |part: &PartId| {
            missing
                .get_mut(&part.content())
                .and_then(Vec::pop)
                .is_some()
        };
        for part in &survey.stale {
            let stock = if is_wanted(part) {
                &mut returning
            } else {
                &mut leaving
            };
            stock.add(part, &dataset.path(part));
        }
        for part in &dataset.parts_aside()? {
            let stock = if is_wanted(part) {
                &mut returning
            } else {
                &mut unused
            };
            stock.add(part, &dataset.aside_path(part));
        }
        let names = BTreeSet::from_iter(planned.iter().map(ToString::to_string));
        let is_outdated = !manifest.is_some_and(|manifest| manifest.parts.keys().eq(&names));
        let unsolved = missing.into_values().flatten().collect();
        Ok(Inventory {
            is_outdated,
            stale: survey.stale,
            leaving,
            unused,
            returning,
            unsolved,
            foreign: survey.foreign,
        })
    }

    /// Stops at a file that a reader would count, and that is not ours to move.
    pub fn refuse_foreign_files(&self, dataset: &Dataset) -> Result<()> {
        if let Some(part) = self.foreign.first() {
            bail!(DataError(format!(
                "{}, then run again",
                foreign_file(dataset, part)
            )));
        }
        Ok(())
    }

    /// Leaves only the plan's parts in the tables' folders, so that no reader sees two plans mixed.
    pub fn set_stale_parts_aside(&self, dataset: &Dataset) -> Result<()> {
        if self.is_outdated {
            Dataset::remove_file(&dataset.manifest_path())?;
        }
        self.stale
            .iter()
            .try_for_each(|part| dataset.set_aside(part))
    }
}
