//! From the solution of a position to the cells of its facts.

use anyhow::{Context, Result};
use smallvec::SmallVec;

use super::define::RowSoFar;
use super::fact::{AppendScore, FoundFrom};
use super::{Fact, Found, Selection};
use crate::game::{Calculator, Value};
use crate::populations::Label;
use crate::solve::{AtPosition, Block, Played, Solution};
use crate::store::{Pick, Rows, SharedCell};

/// With more cells than this, a writer forgets them all. The engine keeps the costly work behind
/// them.
const MOST_REMEMBERED_CELLS: usize = 1 << 21;

/// Writes the facts of one engine's positions.
pub struct FactWriter<'a> {
    selection: &'a Selection,
    /// All the facts, if the game is scored.
    score_columns: Vec<&'static AppendScore>,
    /// The facts that follow from a value. They are the columns of the table's palette.
    of_value: Vec<&'static Fact>,
    /// The facts that are found for each row.
    of_row: Vec<&'static Fact>,
    /// By value, the entry of each recent one.
    picks: Vec<Option<Pick>>,
    budget: u64,
}

impl<'a> FactWriter<'a> {
    pub fn new(selection: &'a Selection, budget: u64, rows: &mut Rows<'_>) -> Self {
        let mut writer = FactWriter {
            selection,
            score_columns: Vec::new(),
            of_value: Vec::new(),
            of_row: Vec::new(),
            picks: Vec::new(),
            budget,
        };
        for &fact in &selection.facts {
            match &fact.from {
                FoundFrom::Scores { append, .. } => writer.score_columns.push(append),
                FoundFrom::Value(_) => writer.of_value.push(fact),
                _ => writer.of_row.push(fact),
            }
        }
        let names = writer.of_value.iter().map(|fact| &*fact.field.name);
        rows.share_columns(&Vec::from_iter(names));
        writer
    }

    /// Appends a cell for each column of the selection, and ends the row.
    #[inline]
    pub fn finish_row(
        &mut self,
        calculator: &mut Calculator,
        label: &Label<'_>,
        solution: &Solution,
        rows: &mut Rows<'_>,
    ) -> Result<()> {
        let mut is_learning = false;
        match solution {
            Solution::Scored(scores) => self
                .score_columns
                .iter()
                .for_each(|append| append(scores, rows)),
            Solution::Played(Played { value: None, .. }) | Solution::Loopy(_) => {}
            Solution::Played(Played {
                value: Some(value), ..
            }) => match self.picks.get(value.index()) {
                Some(&Some(known)) => rows.pick(known),
                _ => {
                    self.learn(*value, calculator, rows)?;
                    is_learning = true;
                }
            },
        }
        for fact in &self.of_row {
            rows.append_shared(&self.find(fact, calculator, solution)?);
        }
        if !self.selection.definitions.is_empty() {
            self.append_defined(calculator, label, solution, rows)?;
        }
        rows.end_row()?;
        if is_learning {
            self.limit_palette(rows)?;
        }
        Ok(())
    }

    /// The same for a block, if all the facts follow from values.
    pub fn finish_rows(
        &mut self,
        calculator: &mut Calculator,
        block: &Block<'_>,
        rows: &mut Rows<'_>,
    ) -> Result<()> {
        for (row, &value) in block.values.iter().enumerate() {
            if let Some(&Some(known)) = self.picks.get(value.index()) {
                rows.pick(known);
                continue;
            }
            calculator.set_budget(self.budget);
            self.learn(value, calculator, rows)
                .with_context(|| AtPosition(block.text(row).to_owned()))?;
        }
        rows.end_rows(block.values.len())?;
        self.limit_palette(rows)
    }

    fn limit_palette(&mut self, rows: &mut Rows<'_>) -> Result<()> {
        if rows.cells_in_palette() > MOST_REMEMBERED_CELLS {
            self.picks.clear();
            rows.clear_palette()?;
        }
        Ok(())
    }

    #[inline(never)]
    fn find(
        &self,
        fact: &Fact,
        calculator: &mut Calculator,
        solution: &Solution,
    ) -> Result<SharedCell> {
        fact.find(calculator, solution)
            .and_then(|found| self.cell(found, calculator))
            .with_context(|| in_column(&fact.field.name))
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
            let place = || in_column(&definition.field.name);
            let found = definition.find(calculator, &row).with_context(place)?;
            rows.append_shared(&self.cell(found.clone(), calculator).with_context(place)?);
            defined.push(found);
        }
        Ok(())
    }

    /// Adds the facts of a value to the palette, and picks them.
    #[inline(never)]
    fn learn(
        &mut self,
        value: Value,
        calculator: &mut Calculator,
        rows: &mut Rows<'_>,
    ) -> Result<()> {
        let mut cells = SmallVec::<[SharedCell; 8]>::new();
        for fact in &self.of_value {
            cells.push(self.find(fact, calculator, &value.into())?);
        }
        let pick = rows.add_to_palette(cells);
        rows.pick(pick);
        if self.picks.len() <= value.index() {
            self.picks.resize(value.index() + 1, None);
        }
        self.picks[value.index()] = Some(pick);
        Ok(())
    }

    /// Printing a game has a budget of its own.
    fn cell(&self, found: Found, calculator: &mut Calculator) -> Result<SharedCell> {
        let engine = &mut calculator.engine;
        Ok(engine.with_own_budget(self.budget, |engine| found.into_cell(engine))?)
    }
}

pub fn in_column(name: &str) -> String {
    format!("in the column \"{name}\"")
}
