//! A validated pipeline: its tables, and what their rows depend on.

use std::collections::BTreeSet;

use super::scripted::ScriptedTable;
use crate::census::{Census, DependsOn, Job, PASSED_OVER};
use crate::store::{Field, Resource, Schema, Sizes, State, TableRecord, digest};

/// Names the table in which some work failed.
#[derive(Debug, thiserror::Error)]
#[error("{place}")]
pub struct InTable {
    place: String,
    pub budget: u64,
}

#[derive(Default)]
pub struct Plan {
    pub name: String,
    /// The `tables` of the pipeline file and the `files` that they name, for the manifest.
    pub record: serde_json::Value,
    pub tables: Vec<Table>,
    /// The other tables, if scripts were not to be run.
    pub scripted: Vec<ScriptedTable>,
    /// What is allowed, but probably not meant.
    pub warnings: BTreeSet<String>,
}

#[derive(Clone)]
pub struct Table {
    pub name: String,
    /// `file:line`.
    pub location: String,
    pub census: &'static Census,
    /// As [`Layout::kind`](crate::census::Layout::kind) gives it.
    pub kind: String,
    /// Its place among the tables that the census writes.
    pub output: usize,
    /// What one row is, to follow "one row for each".
    pub row: &'static str,
    pub fields: Vec<Field>,
    /// One for each variant, with all its sizes. Its companions have the same.
    pub jobs: Vec<Job>,
    /// Whether parameters give its variants.
    pub is_sweep: bool,
    /// For each job, what [`Table::definition_of`] gives.
    pub(super) definitions: Vec<String>,
}

impl Plan {
    /// What a manifest says of its tables before any is finished.
    pub fn outline(&self) -> Vec<TableRecord> {
        let planned = self.tables.iter().map(|table| table.record(&[]));
        planned.chain(self.scripted_records().cloned()).collect()
    }

    pub(super) fn scripted_records(&self) -> impl Iterator<Item = &TableRecord> {
        self.scripted.iter().flat_map(|table| &table.stored)
    }

    pub fn table_names(&self) -> Vec<&str> {
        Vec::from_iter(self.tables.iter().map(|table| table.name.as_str()))
    }
}

impl Table {
    /// A digest of all that the rows of one size and variant depend on. A part is of use to any
    /// table that has the same.
    pub(super) fn definition_of(census: &Census, kind: &str, job: &Job) -> String {
        let Sizes { from, to } = sizes_of(job);
        let mut text = format!("{kind} {}\n{}", census.revision, job.fingerprint());
        match census.depends_on {
            DependsOn::SizesSoFar => text += &format!("\nafter the sizes from {from}"),
            DependsOn::AllSizes => text += &format!("\namong the sizes from {from} to {to}"),
            _ => {}
        }
        if census.budget_shapes_rows || job.may_leave_unknown() {
            text += &format!("\nbudget {}", job.budget);
        }
        digest(&text)
    }

    /// The same for the whole table. It lists no position, and so is found at once.
    pub(super) fn definition(&self) -> String {
        let line = |job: &Job| {
            let Sizes { from, to } = sizes_of(job);
            format!("{} {from} {to}\n", self.definitions[job.variant])
        };
        digest(&String::from_iter(self.jobs.iter().map(line)))
    }

    /// What a manifest says of it, given its parts if it is finished.
    pub fn record(&self, parts: &[Resource]) -> TableRecord {
        TableRecord {
            name: self.name.clone(),
            description: format!("One row for each {}.", self.row),
            state: if parts.is_empty() {
                State::Unfinished
            } else {
                State::Finished
            },
            definition: Some(self.definition()),
            sizes: self.sizes(),
            coverage: Some(self.census.coverage(&self.jobs, self.output, &self.fields)),
            rows: parts.iter().map(|part| part.record.rows).sum(),
            parts: parts.len(),
            schema: Schema {
                fields: self.fields.clone(),
            },
        }
    }

    pub(super) fn holds_certificates(&self) -> bool {
        let certificates = self.census.certificates;
        certificates.is_some_and(|certificates| self.output < certificates.tables)
    }

    /// Whether its rows are the positions that a search passed over.
    pub fn is_of_passed_over(&self) -> bool {
        self.kind.ends_with(PASSED_OVER)
    }

    pub fn context(&self) -> String {
        format!("{}: table \"{}\"", self.location, self.name)
    }

    /// The same for one of its jobs. The file does not show the variants of a sweep.
    pub fn context_of(&self, job: &Job) -> InTable {
        let place = match self.is_sweep {
            true => format!("{} with {}", self.context(), job.game().variant),
            false => self.context(),
        };
        let budget = job.budget;
        InTable { place, budget }
    }

    /// From the smallest size to the largest, unless the games are listed.
    pub fn sizes(&self) -> Option<Sizes> {
        let numbered = self.jobs.iter().filter(|job| job.size().is_some());
        let widest = |a: Sizes, b: Sizes| Sizes::new(a.from.min(b.from), a.to.max(b.to));
        numbered.map(sizes_of).reduce(widest)
    }
}

pub(super) fn sizes_of(job: &Job) -> Sizes {
    let (from, to) = job.population.sizes().unwrap_or(0..=0).into_inner();
    Sizes { from, to }
}
