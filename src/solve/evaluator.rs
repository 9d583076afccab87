//! The values of single positions.

use super::choice::{ValueMethod, choose};
use super::nim::period::NimValues;
use super::{Ruleset, Solver, Wanted};
use crate::game::{Engine, Result, Value};

pub struct Evaluator<'a, R: Ruleset> {
    pub ruleset: &'a R,
    pub memo: Solver<'a, R>,
    /// It is used in place of the memo.
    nim_values: Option<NimValues>,
}

impl<'a, R: Ruleset> Evaluator<'a, R> {
    pub fn new(ruleset: &'a R) -> Self {
        let nim_values = match choose(ruleset, Wanted::VALUE, || false).value {
            ValueMethod::NimSequence => ruleset.nim_rule().map(NimValues::of),
            ValueMethod::Memo | ValueMethod::Table => None,
        };
        Evaluator {
            ruleset,
            memo: Solver::new(ruleset),
            nim_values,
        }
    }

    pub fn value(&mut self, engine: &mut Engine, position: &R::Position) -> Result<Value> {
        match &mut self.nim_values {
            Some(values) => {
                let heap = values.of_heaps(engine.budget(), self.ruleset.heaps(position))?;
                engine.values.nimber(heap)
            }
            None => self.memo.value(engine, position),
        }
    }

    /// The same for a position that has been split already.
    #[inline]
    pub fn component(&mut self, engine: &mut Engine, component: &R::Position) -> Result<Value> {
        match self.nim_values {
            Some(_) => self.value(engine, component),
            None => self.memo.component(engine, component),
        }
    }
}
