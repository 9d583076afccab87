//! A validated pipeline: its tables, and the parts that they are cut into.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::Files;
use super::named::NamedFiles;
use super::tables::read_table;
use crate::census::{Census, Job};
use crate::input::find_named;
use crate::populations::Chunk;
use crate::rulesets::{Game, Registry};
use crate::store::{Field, PartId, TableRecord};

pub struct Plan {
    pub name: String,
    /// The `tables` of the pipeline file and the `files` that they name, for the manifest.
    pub record: serde_json::Value,
    pub tables: Vec<Table>,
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
    pub variants: Vec<Game>,
    /// One for each variant, with all its sizes.
    pub(super) uncut: Vec<Job>,
    /// By size, then variant. Its companions share them.
    pub jobs: Arc<[Job]>,
}

/// One file of a dataset, and how to compute it.
pub struct Part<'a> {
    pub id: PartId,
    pub table: &'a Table,
    pub job: &'a Job,
    pub chunk: Chunk,
}

impl Plan {
    pub fn read(files: &Files, registry: &Registry) -> Result<Plan> {
        let document = &files.pipeline;
        let root = document
            .root()?
            .section("")?
            .allowing(&["tables", "report", "figures"])?;
        let sections = root
            .get("tables")
            .map(|tables| tables.entries())
            .transpose()?
            .unwrap_or_default();
        if sections.is_empty() {
            return Err(root
                .node
                .error("a pipeline needs at least one [tables.NAME] section"));
        }
        let mut tables: Vec<Table> = Vec::new();
        let mut warnings = Vec::new();
        let mut named = NamedFiles::new(&files.origin);
        for section in &sections {
            for table in read_table(section, registry, &mut named, &mut warnings)? {
                if tables
                    .iter()
                    .any(|other| other.name.eq_ignore_ascii_case(&table.name))
                {
                    return Err(
                        section.error(format!("two tables would be called \"{}\"", table.name))
                    );
                }
                tables.push(table);
            }
        }
        let mut record = serde_json::json!({"tables": document.to_table()?["tables"]});
        if !named.texts.is_empty() {
            record["files"] = serde_json::json!(named.texts);
        }
        Ok(Plan {
            name: files.name.clone(),
            record,
            tables,
            warnings: warnings.into_iter().collect(),
        })
    }

    pub fn table(&self, name: &str) -> Result<&Table> {
        let within = format!(" in {}", self.name);
        find_named(
            self.tables.iter().map(|table| (&table.name, table)),
            name,
            "table",
            &within,
        )
        .map_err(anyhow::Error::msg)
    }

    pub fn table_names(&self) -> Vec<&str> {
        self.tables
            .iter()
            .map(|table| table.name.as_str())
            .collect()
    }

    pub fn table_records(&self) -> Vec<TableRecord<'_>> {
        self.tables
            .iter()
            .map(|table| TableRecord {
                name: &table.name,
                row: table.row,
                fields: &table.fields,
            })
            .collect()
    }

    /// Every part, table by table, in the order of their names.
    pub fn parts(&self) -> Result<Vec<Part<'_>>> {
        let mut parts = Vec::new();
        for table in &self.tables {
            for job in table.jobs.iter() {
                parts.extend(table.parts_of(job)?);
            }
        }
        Ok(parts)
    }
}

impl Table {
    pub(super) fn parts_of<'a>(&'a self, job: &'a Job) -> Result<Vec<Part<'a>>> {
        let revision = self.census.revision;
        let mut definition = format!("{} {revision} {}", self.kind, job.fingerprint());
        if self.census.budget_shapes_rows {
            definition += &format!("\nbudget {}", job.budget);
        }
        let chunks = self.census.shape.chunks(job);
        let part = |(index, chunk): (usize, Chunk)| {
            let definition = format!("{definition}\n{}", chunk.fingerprint());
            let size = job.size().unwrap_or(0);
            Part {
                id: PartId::new(&self.name, size, job.variant, index, &definition),
                table: self,
                job,
                chunk,
            }
        };
        let chunks = chunks.with_context(|| self.context())?;
        Ok(chunks.into_iter().enumerate().map(part).collect())
    }

    pub(super) fn holds_certificates(&self) -> bool {
        let certificates = self.census.certificates;
        certificates.is_some_and(|certificates| self.output < certificates.tables)
    }

    pub fn context(&self) -> String {
        format!("{}: table \"{}\"", self.location, self.name)
    }

    /// From the smallest size to the largest, unless the games are listed.
    pub fn sizes(&self) -> Option<RangeInclusive<u32>> {
        let ranges = self.uncut.iter().filter_map(|job| job.population.sizes());
        ranges.reduce(|a, b| *a.start().min(b.start())..=*a.end().max(b.end()))
    }

    /// The number of rows, if it is known without solving them.
    pub fn known_rows(&self) -> Result<Option<u128>> {
        let counts = self
            .jobs
            .iter()
            .map(|job| self.census.shape.known_rows(job));
        let counts = counts
            .collect::<Result<Vec<_>>>()
            .with_context(|| self.context())?;
        Ok(counts
            .into_iter()
            .try_fold(0, |total: u128, rows| Some(total.saturating_add(rows?))))
    }
}
