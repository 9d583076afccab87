//! The cells of a row that a search has tried, and its objective. They are all found before any is
//! written, so that a position which runs out of its budget leaves no part of a row.

use anyhow::{Context, Result, bail};

use super::define::RowSoFar;
use super::writer::in_column;
use super::{Found, Selection};
use crate::game::{Calculator, Dyadic};
use crate::populations::Label;
use crate::solve::Solution;
use crate::store::SharedCell;

pub struct Assessed {
    /// One for each column of the selection.
    pub cells: Vec<SharedCell>,
    /// Absent where it is undefined.
    pub objective: Option<Dyadic>,
}

impl Selection {
    pub fn assess(
        &self,
        calculator: &mut Calculator,
        label: &Label<'_>,
        solution: &Solution,
    ) -> Result<Assessed> {
        let mut found = Vec::new();
        for fact in &self.facts {
            let cell = fact.find(calculator, solution);
            found.push(cell.with_context(|| in_column(&fact.field.name))?);
        }
        for definition in self.definitions.iter().chain(&self.objective) {
            let row = RowSoFar {
                label,
                solution,
                defined: &found[self.facts.len()..],
            };
            let cell = definition.find(calculator, &row);
            found.push(cell.with_context(|| in_column(&definition.field.name))?);
        }
        let engine = &mut calculator.engine;
        let objective = match self.objective.as_ref().and_then(|_| found.pop()) {
            Some(Found::Game(game)) => match game.as_short().and_then(|it| engine.as_number(it)) {
                None => bail!(
                    "\"maximize\" gives {:.80}, which is no number; put mean(…) or temperature(…) round it",
                    engine.printer().text_for_table(game)?
                ),
                number => number,
            },
            _ => None,
        };
        let cells = found.into_iter().map(|it| it.into_cell(engine));
        Ok(Assessed {
            cells: cells.collect::<Result<_, _>>()?,
            objective,
        })
    }
}
