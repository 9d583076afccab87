//! The check that stands before every count: the data on disk is exactly the plan's.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::Plan;
use crate::store::{DataError, Dataset, Manifest, PartId, PartRecord, Survey};

const MOST_FAULTS_SHOWN: usize = 10;

/// The parts of a dataset that has been found whole, in the plan's order.
pub struct Complete {
    pub parts: Vec<(PartId, PartRecord)>,
    /// A message for each hidden file that stops other programs, though not this one.
    pub sidecars: Vec<String>,
    /// The same for each file that stops only those that read a whole folder.
    pub strays: Vec<String>,
}

impl Complete {
    pub(super) fn new(
        dataset: &Dataset,
        parts: Vec<(PartId, PartRecord)>,
        survey: &Survey,
    ) -> Complete {
        let describe = |files: &[PartId], what: &str| {
            files
                .iter()
                .map(|file| format!("{} is extra: {what}", dataset.path(file).display()))
                .collect()
        };
        Complete {
            parts,
            sidecars: describe(
                &survey.sidecars,
                "DuckDB and polars take it for a part, and fail; delete it",
            ),
            strays: describe(
                &survey.strays,
                "pandas fails on a table's folder that has other files; move it",
            ),
        }
    }

    pub fn paths(&self, dataset: &Dataset, table: &str) -> Vec<PathBuf> {
        self.parts
            .iter()
            .filter(|(id, _)| id.table == table)
            .map(|(id, _)| dataset.path(id))
            .collect()
    }

    pub fn rows(&self, table: &str) -> u64 {
        self.parts
            .iter()
            .filter(|(id, _)| id.table == table)
            .map(|(_, record)| record.rows)
            .sum()
    }
}

pub(super) fn foreign_file(dataset: &Dataset, part: &PartId) -> String {
    format!(
        "{} is extra: cgt-census did not write it there, and will not delete it; move it out of the folder",
        dataset.path(part).display()
    )
}

/// The first few faults, to follow a line break and an indent.
pub fn listed(faults: &[String]) -> String {
    let (shown, rest) = faults.split_at(faults.len().min(MOST_FAULTS_SHOWN));
    let more = if rest.is_empty() {
        String::new()
    } else {
        format!("\n  and {} more", rest.len())
    };
    shown.join("\n  ") + &more
}

impl Plan {
    /// Reads every part against its seal and the manifest. `mend` is the command that would put a
    /// fault right.
    pub fn audit(&self, dataset: &Dataset, mend: &str) -> Result<Complete> {
        if !dataset.root().is_dir() {
            bail!(DataError(format!(
                "the data is missing: there is no {}\nMake it with: {mend}",
                dataset.root().display()
            )));
        }
        let manifest = dataset.manifest()?;
        let parts = self.parts()?;
        let ids: Vec<&PartId> = parts.iter().map(|part| &part.id).collect();
        let survey = dataset.survey(&ids, manifest.as_ref())?;
        let fault = |id: &PartId, what: &str| format!("{} is {what}", dataset.path(id).display());
        let mut faults: Vec<String> = survey
            .foreign
            .iter()
            .map(|id| foreign_file(dataset, id))
            .collect();
        faults.extend(survey.stale.iter().map(|id| {
            fault(
                id,
                "stale: it was written for another plan or by an older solver",
            )
        }));

        let mut complete = Complete::new(dataset, Vec::new(), &survey);
        for (part, found) in parts.iter().zip(dataset.inspect(&ids)?) {
            match found {
                Err(what) => faults.push(fault(&part.id, what)),
                Ok(record) => complete.parts.push((part.id.clone(), record)),
            }
        }
        let agrees = |manifest: Manifest| {
            manifest.parts
                == complete
                    .parts
                    .iter()
                    .map(|(id, record)| (id.to_string(), record.clone()))
                    .collect()
                && manifest.rows
                    == self
                        .tables
                        .iter()
                        .map(|table| (table.name.clone(), complete.rows(&table.name)))
                        .collect()
        };
        if faults.is_empty() && !manifest.is_some_and(agrees) {
            faults.push(format!(
                "{} is missing, damaged or out of date",
                dataset.manifest_path().display()
            ));
        }
        if faults.is_empty() {
            return Ok(complete);
        }
        bail!(DataError(format!(
            "the data of {} cannot be trusted:\n  {}\nMend it with: {mend}",
            self.name,
            listed(&faults)
        )))
    }
}
