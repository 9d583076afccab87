//! Columns that are facts of the games made from a pair, such as its sum.

use std::collections::hash_map::Entry;

use anyhow::{Context, Result};

use crate::census::PartSolver;
use crate::census::shapes::PairColumns;
use crate::facts::{Fact, in_column};
use crate::game::{Calculator, Value};
use crate::settings::Settings;
use crate::solve::{Play, Position};
use crate::store::{Change, Field, Rows, SharedCell};

/// `Operand` is what is taken of each position: its value, or its tree.
pub struct PairFacts<Operand: 'static> {
    pub operand: fn(&mut PartSolver<'_>, &Position) -> Result<Operand>,
    pub games: &'static [MadeGame<Operand>],
}

/// A game that is made from a pair, with the facts of it that are columns.
pub struct MadeGame<Operand> {
    /// What it is, in words.
    pub about: &'static str,
    pub make: fn(&mut Calculator, Operand, Operand) -> Result<Value>,
    /// Whether it stays the same when `g` and `h` change places.
    pub is_symmetric: bool,
    /// Each column's name, and its fact.
    pub columns: &'static [(&'static str, &'static str)],
}

impl<Operand> MadeGame<Operand> {
    /// A column that is left out has a null.
    fn cells(
        &self,
        calculator: &mut Calculator,
        game: Value,
        without: &[String],
    ) -> Result<Vec<SharedCell>> {
        let cell = |&(name, fact): &(&str, &str)| {
            if without.iter().any(|other| other == name) {
                return Ok(SharedCell::Null);
            }
            let found = Fact::built_in(fact, Play::LastMove).find(calculator, &game.into())?;
            let cell = found.into_cell(&mut calculator.engine);
            cell.with_context(|| in_column(name))
        };
        self.columns.iter().map(cell).collect()
    }
}

impl<Operand: Copy> PairColumns for PairFacts<Operand> {
    type Prepared = Operand;

    fn fields(&self) -> Vec<Field> {
        let mut fields = Vec::new();
        for game in self.games {
            for &(name, fact) in game.columns {
                let own = &Fact::built_in(fact, Play::LastMove).field;
                let meaning = format!("Of {}. {}", game.about, own.meaning);
                fields.push(Field::new(name, meaning, own.kind).holding(own.holds));
            }
        }
        fields
    }

    fn exchanged(&self, _: &Settings) -> Option<Vec<(&str, Change)>> {
        let symmetric = self.games.iter().filter(|game| game.is_symmetric);
        let columns = symmetric.flat_map(|game| game.columns);
        Some(columns.map(|&(name, _)| (name, Change::Same)).collect())
    }

    fn prepare(&self, solver: &mut PartSolver<'_>, position: &Position) -> Result<Operand> {
        (self.operand)(solver, position)
    }

    fn append(
        &self,
        solver: &mut PartSolver<'_>,
        [&g, &h]: [&Operand; 2],
        rows: &mut Rows<'_>,
    ) -> Result<()> {
        let calculator = &mut solver.calculator;
        for (place, game) in self.games.iter().enumerate() {
            let value = (game.make)(calculator, g, h)?;
            let cells = match solver.cells.entry((place, value)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    new.insert(game.cells(calculator, value, &solver.job.without)?)
                }
            };
            cells.iter().for_each(|cell| rows.append_shared(cell));
        }
        Ok(())
    }
}
