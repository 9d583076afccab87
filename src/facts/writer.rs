//! From the solution of a position to the cells of its facts.

use anyhow::{Context, Result};
use smallvec::SmallVec;

use super::define::RowSoFar;
use super::{Fact, Found, FoundFrom, Selection};
use crate::game::{Calculator, Error, Value};
use crate::populations::Label;
use crate::rulesets::kit::{AtPosition, Block, Played, Scores, Solution};
use crate::store::{Column, Field, Pick, Rows, SharedCell};

/// With more cells than this, a writer forgets them all. The engine keeps the costly work behind
/// them.
const MOST_REMEMBERED_CELLS: usize = 1 << 21;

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
    /// The facts that follow from a value. They are the columns of the table's palette.
    of_value: Vec<&'static Fact>,
    /// The facts that are found for each row.
    of_row: Vec<&'static Fact>,
    /// By value, the entry of each recent one.
    picks: Vec<Option<Pick>>,
    /// If this is there, a game that cannot be printed in `budget` steps is a null, and is noted.
    /// Otherwise it is an error.
    pub omissions: Option<Vec<Omission>>,
    budget: u64,
}

impl<'a> FactWriter<'a> {
    pub fn new(
        selection: &'a Selection,
        budget: u64,
        omissions: Option<Vec<Omission>>,
        rows: &mut Rows<'_>,
    ) -> Self {
        let mut writer = FactWriter {
            selection,
            score_columns: Vec::new(),
            of_value: Vec::new(),
            of_row: Vec::new(),
            picks: Vec::new(),
            omissions,
            budget,
        };
        for &fact in &selection.facts {
            match &fact.from {
                FoundFrom::Scores { column, .. } => writer.score_columns.push(column()),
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
            Solution::Scored(scores) => rows.append_columns(&self.score_columns, scores),
            Solution::Played(Played { value: None, .. }) => {}
            Solution::Played(Played {
                value: Some(value), ..
            }) => match self.picks.get(value.index()) {
                Some(&Some(known)) => rows.pick(known),
                _ => {
                    self.learn(*value, calculator, label, solution, rows)?;
                    is_learning = true;
                }
            },
        }
        for place in 0..self.of_row.len() {
            rows.append_shared(&self.find(self.of_row[place], calculator, label, solution)?);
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
        size: u32,
        block: &Block<'_>,
        rows: &mut Rows<'_>,
    ) -> Result<()> {
        for (row, &value) in block.values.iter().enumerate() {
            if let Some(&Some(known)) = self.picks.get(value.index()) {
                rows.pick(known);
                continue;
            }
            let label = Label::numbered(size, block.ordinals[row], block.text(row));
            let solution = Solution::from(value);
            calculator.set_budget(self.budget);
            self.learn(value, calculator, &label, &solution, rows)
                .with_context(|| AtPosition(label.text.to_owned()))?;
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

    /// Adds the facts of a value to the palette, and picks them.
    #[inline(never)]
    fn learn(
        &mut self,
        value: Value,
        calculator: &mut Calculator,
        label: &Label<'_>,
        solution: &Solution,
        rows: &mut Rows<'_>,
    ) -> Result<()> {
        let omitted_before = self.omissions.as_ref().map(Vec::len);
        let mut cells = SmallVec::<[SharedCell; 8]>::new();
        for place in 0..self.of_value.len() {
            cells.push(self.find(self.of_value[place], calculator, label, solution)?);
        }
        let pick = rows.add_to_palette(cells);
        rows.pick(pick);
        // An omission is noted for each row that has it, so such a value is not remembered.
        if self.omissions.as_ref().map(Vec::len) == omitted_before {
            if self.picks.len() <= value.index() {
                self.picks.resize(value.index() + 1, None);
            }
            self.picks[value.index()] = Some(pick);
        }
        Ok(())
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
