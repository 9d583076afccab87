//! The solver of a built-in game: each of the ways to solve it, behind one pointer.

use anyhow::{Context, Result};

use super::{
    AnySolver, AtPosition, BlockVisitor, Position, Shortcut, Solution, Solver, Span, Sweep,
    SweepVisitor, Sweeper, Terms, Tuning, Unsolved, sum_of,
};
use crate::game::{Calculator, Engine, Error, Form, Player, Value};

pub struct TunedSolver<'a, R: Tuning> {
    ruleset: &'a R,
    general: Solver<'a, R>,
    shortcut: Option<Box<dyn Shortcut<R::Position> + 'a>>,
    /// The size of the last sweep, and its table if it has one.
    table: Option<(u32, Option<Box<dyn Sweeper + 'a>>)>,
}

impl<'a, R: Tuning> TunedSolver<'a, R> {
    pub fn new(ruleset: &'a R) -> Self {
        TunedSolver {
            ruleset,
            general: Solver::new(ruleset),
            shortcut: ruleset.shortcut(),
            table: None,
        }
    }

    fn term_value(&mut self, engine: &mut Engine, term: &R::Position) -> Result<Value> {
        let value = match &mut self.shortcut {
            Some(shortcut) => shortcut.value(engine, term),
            None => self.general.value(engine, term),
        };
        self.general.explained(value)
    }

    fn term_form(&mut self, engine: &mut Engine, term: &R::Position) -> Result<Form> {
        let form = self.general.form(engine, term);
        self.general.explained(form)
    }

    /// Taken out, so that the other ways can be used while it sweeps.
    fn take_table(&mut self, sweep: &Sweep<'_>) -> Option<Box<dyn Sweeper + 'a>> {
        self.table.take_if(|(size, _)| *size != sweep.size);
        let new = || (sweep.size, self.ruleset.table(sweep.size));
        let (_, table) = self.table.get_or_insert_with(new);
        table.take_if(|table| table.can_list(sweep.span))
    }

    /// Names the position at which a table stopped. The general solver meets a loop too, and can
    /// show it.
    fn located(&mut self, engine: &mut Engine, size: u32, error: anyhow::Error) -> anyhow::Error {
        let Some(&Unsolved { ordinal, cause }) = error.downcast_ref() else {
            return error;
        };
        let position = self.ruleset.nth(size, ordinal);
        let shown = match cause {
            Error::Loop => self.term_value(engine, &position).err(),
            _ => None,
        };
        let mut text = String::new();
        self.ruleset.print(&position, &mut text);
        shown.unwrap_or(cause.into()).context(AtPosition(text))
    }

    fn sweep_one_by_one(
        &mut self,
        calculator: &mut Calculator,
        sweep: &Sweep<'_>,
        visit: SweepVisitor<'_>,
    ) -> Result<()> {
        let ruleset = self.ruleset;
        let mut text = String::new();
        let mut solve = |ordinal: u64, position: &R::Position| -> Result<()> {
            text.clear();
            ruleset.print(position, &mut text);
            calculator.set_budget(sweep.budget);
            let engine = &mut calculator.engine;
            let value = self.term_value(engine, position)?;
            let tree = sweep.with_trees.then(|| self.term_form(engine, position));
            let tree = tree.transpose()?;
            visit(
                calculator,
                ordinal,
                &text,
                &Solution::Valued { value, tree },
            )
        };
        let mut last = None;
        let swept = match sweep.span.clone() {
            Span::Ordinals(mut ordinals) => ordinals.try_for_each(|ordinal| {
                let next = last.as_ref().and_then(|last| ruleset.successor(last));
                let position = next.unwrap_or_else(|| ruleset.nth(sweep.size, ordinal));
                solve(ordinal, last.insert(position))
            }),
            Span::Families(families) => families
                .flat_map(|index| ruleset.family(sweep.size, index))
                .try_for_each(|(ordinal, position)| solve(ordinal, &position)),
        };
        swept.context(AtPosition(text))
    }
}

impl<R: Tuning> AnySolver for TunedSolver<'_, R> {
    fn value(&mut self, engine: &mut Engine, position: &Position) -> Result<Value> {
        let mut sum = Value::ZERO;
        for term in position.terms() {
            let value = self.term_value(engine, term)?;
            sum = engine.add(sum, value)?;
        }
        Ok(sum)
    }

    fn value_once(&mut self, engine: &mut Engine, position: &Position) -> Result<Value> {
        let [term] = position.terms() else {
            return self.value(engine, position);
        };
        let value = self.general.by_playing(engine, term);
        self.general.explained(value)
    }

    fn form(&mut self, engine: &mut Engine, position: &Position) -> Result<Form> {
        let mut sum = Form::ZERO;
        for term in position.terms() {
            let form = self.term_form(engine, term)?;
            sum = engine.side_by_side(sum, form)?;
        }
        Ok(sum)
    }

    fn moves(
        &mut self,
        engine: &mut Engine,
        position: &Position,
        player: Player,
    ) -> Result<Vec<Position>> {
        let ruleset = self.ruleset;
        let terms: &[R::Position] = position.terms();
        let mut moves = Vec::new();
        for (place, term) in terms.iter().enumerate() {
            ruleset.moves(term, player, &mut |next| {
                let mut after = Terms::from(terms);
                after[place] = next;
                moves.push(sum_of(ruleset, after));
            });
        }
        engine.spend(moves.len())?;
        Ok(moves)
    }

    fn sweep_blocks(
        &mut self,
        calculator: &mut Calculator,
        sweep: &Sweep<'_>,
        visit: BlockVisitor<'_>,
    ) -> Option<Result<()>> {
        let mut table = self.take_table(sweep)?;
        let swept = table.sweep(calculator, sweep, visit);
        self.table = Some((sweep.size, Some(table)));
        Some(swept.map_err(|error| self.located(&mut calculator.engine, sweep.size, error)))
    }

    fn sweep(
        &mut self,
        calculator: &mut Calculator,
        sweep: Sweep<'_>,
        visit: SweepVisitor<'_>,
    ) -> Option<Result<()>> {
        let Some(mut table) = self.take_table(&sweep) else {
            return Some(self.sweep_one_by_one(calculator, &sweep, visit));
        };
        let swept = table.sweep(calculator, &sweep, &mut |calculator, block| {
            for (row, (&ordinal, &value)) in block.ordinals.iter().zip(block.values).enumerate() {
                let ordinal = ordinal as u64;
                calculator.set_budget(sweep.budget);
                let position = sweep
                    .with_trees
                    .then(|| self.ruleset.nth(sweep.size, ordinal));
                let tree = position.map(|it| self.term_form(&mut calculator.engine, &it));
                let text = block.text(row);
                tree.transpose()
                    .and_then(|tree| {
                        visit(calculator, ordinal, text, &Solution::Valued { value, tree })
                    })
                    .with_context(|| AtPosition(text.to_owned()))?;
            }
            Ok(())
        });
        self.table = Some((sweep.size, Some(table)));
        Some(swept.map_err(|error| self.located(&mut calculator.engine, sweep.size, error)))
    }

    fn positions_solved(&self) -> u64 {
        let table = self.table.as_ref().and_then(|(_, table)| table.as_ref());
        self.general.components_solved + table.map_or(0, |table| table.boards_solved())
    }
}
