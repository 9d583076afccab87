//! A validated pipeline: its tables, and the parts that they are cut into.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use anyhow::{Context, Result};

use super::tables::read_table;
use crate::census::{Census, Job, Piece, Population};
use crate::input::{Document, find_named};
use crate::rulesets::Game;
use crate::rulesets::kit::Span;
use crate::store::{Field, PartId, TableRecord};

pub struct Plan {
    pub name: String,
    /// The `tables` of the pipeline file, as the manifest records them.
    pub record: serde_json::Value,
    pub tables: Vec<Table>,
    /// What is allowed, but probably not meant.
    pub warnings: BTreeSet<String>,
}

pub struct Table {
    pub name: String,
    /// `file:line`.
    pub location: String,
    pub census: &'static Census,
    pub fields: Vec<Field>,
    pub variants: Vec<Game>,
    /// By size, then variant.
    pub slices: Vec<Slice>,
}

#[derive(Clone)]
pub struct Slice {
    pub variant: usize,
    pub job: Job,
}

/// One file of a dataset, and how to compute it.
pub struct Part<'a> {
    pub id: PartId,
    pub table: &'a Table,
    pub variant: usize,
    pub job: &'a Job,
    pub piece: Piece,
}

impl Plan {
    pub fn read(name: &str, document: &Document) -> Result<Plan> {
        let root = document.root()?.section("")?.allowing(&["tables", "report", "figures"])?;
        let sections = root.get("tables").map(|tables| tables.entries()).transpose()?.unwrap_or_default();
        if sections.is_empty() {
            return Err(root.node.error("a pipeline needs at least one [tables.NAME] section"));
        }
        let mut tables: Vec<Table> = Vec::new();
        let mut warnings = Vec::new();
        for section in &sections {
            for table in read_table(section, &mut warnings)? {
                if tables.iter().any(|other| other.name.eq_ignore_ascii_case(&table.name)) {
                    return Err(section.error(format!("two tables would be called \"{}\"", table.name)));
                }
                tables.push(table);
            }
        }
        Ok(Plan {
            name: name.to_owned(),
            record: serde_json::json!({"tables": document.to_table()?["tables"]}),
            tables,
            warnings: warnings.into_iter().collect(),
        })
    }

    pub fn table(&self, name: &str) -> Result<&Table> {
        let within = format!(" in {}", self.name);
        find_named(self.tables.iter().map(|table| (&table.name, table)), name, "table", &within)
            .map_err(anyhow::Error::msg)
    }

    pub fn table_names(&self) -> Vec<&str> {
        self.tables.iter().map(|table| table.name.as_str()).collect()
    }

    pub fn table_records(&self) -> Vec<TableRecord<'_>> {
        self.tables
            .iter()
            .map(|table| TableRecord { name: &table.name, row: table.census.row, fields: &table.fields })
            .collect()
    }

    /// Every part, table by table, in the order of their names.
    pub fn parts(&self) -> Result<Vec<Part<'_>>> {
        let mut parts = Vec::new();
        for table in &self.tables {
            for Slice { variant, job } in &table.slices {
                let definition = table.definition(job);
                for (index, piece) in
                    table.census.method.pieces(job).with_context(|| table.context())?.into_iter().enumerate()
                {
                    let span = match &piece.span {
                        Span::Ordinals(range) => format!("ordinals {} to {}", range.start, range.end),
                        Span::Families(range) => format!("families {} to {}", range.start, range.end),
                    };
                    let id = PartId::new(
                        &table.name,
                        job.size().unwrap_or(0),
                        *variant,
                        index,
                        &format!("{definition}\n{span}"),
                    );
                    parts.push(Part { id, table, variant: *variant, job, piece });
                }
            }
        }
        Ok(parts)
    }
}

impl Table {
    pub fn context(&self) -> String {
        format!("{}: table \"{}\"", self.location, self.name)
    }

    /// From the smallest size to the largest, unless the games are listed.
    pub fn sizes(&self) -> Option<RangeInclusive<u32>> {
        let Population::Sizes(first) = &self.slices.first()?.job.population else { return None };
        Some(*first.start()..=self.slices.last()?.job.size()?)
    }

    /// The number of rows, if it is known without solving them.
    pub fn known_rows(&self) -> Result<Option<u128>> {
        let counts = self.slices.iter().map(|slice| self.census.method.known_rows(&slice.job));
        let counts = counts.collect::<Result<Vec<_>>>().with_context(|| self.context())?;
        Ok(counts.into_iter().try_fold(0, |total: u128, rows| Some(total.saturating_add(rows?))))
    }

    /// All that a job's rows depend on. Changing how this is spelled would make every stored part stale.
    fn definition(&self, job: &Job) -> String {
        let game = |game: &Game| format!("{} {} {}", game.entry.name, game.entry.revision, game.variant.definition());
        let mut lines = vec![
            format!("{} {} {}", self.census.name, self.census.revision, job.options.definition()),
            game(&job.game),
            job.population.definition(),
        ];
        lines.extend(job.earlier.iter().map(|earlier| format!("after {}", earlier.definition())));
        lines.extend(
            job.partners
                .iter()
                .map(|partner| format!("with {} {}", game(&partner.game), partner.population.definition())),
        );
        lines.join("\n")
    }
}
