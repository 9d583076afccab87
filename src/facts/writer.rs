//! From the solution of a position to the cells of its facts.

use anyhow::{Context, Result};

use super::define::RowSoFar;
use super::{Fact, Found, FoundFrom, Selection};
use crate::game::{Calculator, Error, Value};
use crate::populations::Label;
use crate::rulesets::kit::{Scores, Solution};
use crate::store::{Column, Field, Rows, SharedCell};

/// With more cells than this, a writer forgets them all. The engine keeps the costly work behind
/// them.
const MOST_REMEMBERED_CELLS: usize = 1 << 17;

/// A game that was left out of a row, because it is too long to print.
pub struct Omission {
    pub position: String,
    pub column: String,
}

/// Writes the facts of one engine's positions.
pub struct FactWriter<'a> {
    selection: &'a Selection,
    /// All the facts, if the game is scored.
    score_columns: Vec<Column<Scores>>,
    /// The cells of the facts that follow from a value, for each recent value, and by value where
    /// they start.
    cells: Vec<SharedCell>,
    starts: Vec<Option<u32>>,
    /// If this is there, a game that cannot be printed in `budget` steps is a null, and is noted.
    /// Otherwise it is an error.
    pub omissions: Option<Vec<Omission>>,
    budget: u64,
}

impl<'a> FactWriter<'a> {
    pub fn new(selection: &'a Selection, budget: u64, omissions: Option<Vec<Omission>>) -> Self {
        let score_column = |fact: &&Fact| match &fact.from {
            FoundFrom::Scores { column, .. } => Some(column()),
            _ => None,
        };
        FactWriter {
            selection,
            score_columns: selection.facts.iter().filter_map(score_column).collect(),
            cells: Vec::new(),
            starts: Vec::new(),
            omissions,
            budget,
        }
    }

    /// Appends a cell for each column of the selection.
    #[inline]
    pub fn append(
        &mut self,
        calculator: &mut Calculator,
        label: &Label<'_>,
        solution: &Solution,
        rows: &mut Rows<'_>,
    ) -> Result<()> {
        match solution {
            Solution::Scored(scores) => rows.append_columns(&self.score_columns, scores),
            Solution::Valued { value, .. } => {
                let mut next_known = self.start_of(*value, calculator, label, solution)?;
                for fact in &self.selection.facts {
                    if let FoundFrom::Value(_) = fact.from {
                        rows.append_shared(&self.cells[next_known]);
                        next_known += 1;
                    } else {
                        rows.append_shared(&self.find(fact, calculator, label, solution)?);
                    }
                }
            }
        }
        if !self.selection.definitions.is_empty() {
            self.append_defined(calculator, label, solution, rows)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn find(
        &mut self,
        fact: &Fact,
        calculator: &mut Calculator,
        label: &Label<'_>,
        solution: &Solution,
    ) -> Result<SharedCell> {
        let found = fact
            .find(calculator, solution)
            .with_context(|| in_column(&fact.field))?;
        self.cell(found, calculator, label, &fact.field)
    }

    fn append_defined(
        &mut self,
        calculator: &mut Calculator,
        label: &Label<'_>,
        solution: &Solution,
        rows: &mut Rows<'_>,
    ) -> Result<()> {
        let mut defined = Vec::new();
        for definition in &self.selection.definitions {
            let row = RowSoFar {
                label,
                solution,
                defined: &defined,
            };
            let found = definition
                .find(calculator, &row)
                .with_context(|| in_column(&definition.field))?;
            rows.append_shared(&self.cell(found.clone(), calculator, label, &definition.field)?);
            defined.push(found);
        }
        Ok(())
    }

    #[inline]
    fn start_of(
        &mut self,
        value: Value,
        calculator: &mut Calculator,
        label: &Label<'_>,
        solution: &Solution,
    ) -> Result<usize> {
        match self.starts.get(value.index()) {
            Some(&Some(start)) => Ok(start as usize),
            _ => self.learn(value, calculator, label, solution),
        }
    }

    #[inline(never)]
    fn learn(
        &mut self,
        value: Value,
        calculator: &mut Calculator,
        label: &Label<'_>,
        solution: &Solution,
    ) -> Result<usize> {
        if self.cells.len() + self.selection.facts.len() > MOST_REMEMBERED_CELLS {
            self.cells.clear();
            self.starts.clear();
        }
        let start = self.cells.len();
        let omitted_before = self.omissions.as_ref().map(Vec::len);
        for fact in self
            .selection
            .facts
            .iter()
            .filter(|fact| matches!(fact.from, FoundFrom::Value(_)))
        {
            let cell = self.find(fact, calculator, label, solution)?;
            self.cells.push(cell);
        }
        // An omission is noted for each row that has it, so such a value is not remembered.
        if self.omissions.as_ref().map(Vec::len) == omitted_before {
            if self.starts.len() <= value.index() {
                self.starts.resize(value.index() + 1, None);
            }
            self.starts[value.index()] = start.try_into().ok();
        }
        Ok(start)
    }

    fn cell(
        &mut self,
        found: Found,
        calculator: &mut Calculator,
        label: &Label<'_>,
        field: &Field,
    ) -> Result<SharedCell> {
        let engine = &mut calculator.engine;
        let (Some(omissions), Found::Game(game)) = (&mut self.omissions, &found) else {
            return found.into_cell(engine).with_context(|| in_column(field));
        };
        match engine.text_within(*game, self.budget) {
            Err(Error::TooLongToPrint) => {
                omissions.push(Omission {
                    position: label.text.to_owned(),
                    column: field.name.to_string(),
                });
                Ok(SharedCell::Null)
            }
            text => Ok(SharedCell::Game(text?)),
        }
    }
}

fn in_column(field: &Field) -> String {
    format!("in the column \"{}\"", field.name)
}
