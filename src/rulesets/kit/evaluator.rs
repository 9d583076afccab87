//! The values of a built-in game's positions.

use super::{Shortcut, Solver, Tuning};
use crate::game::{Engine, Result, Value};

/// It uses the game's own shortcut if there is one, and otherwise the general solver.
pub struct Evaluator<'a, R: Tuning> {
    pub ruleset: &'a R,
    pub general: Solver<'a, R>,
    shortcut: Option<Box<dyn Shortcut<R::Position> + 'a>>,
}

impl<'a, R: Tuning> Evaluator<'a, R> {
    pub fn new(ruleset: &'a R) -> Self {
        Evaluator {
            ruleset,
            general: Solver::new(ruleset),
            shortcut: ruleset.shortcut(),
        }
    }

    pub fn has_shortcut(&self) -> bool {
        self.shortcut.is_some()
    }

    pub fn value(&mut self, engine: &mut Engine, position: &R::Position) -> Result<Value> {
        match &mut self.shortcut {
            Some(shortcut) => shortcut.value(engine, position),
            None => self.general.value(engine, position),
        }
    }

    /// The same for a position that has been split already.
    #[inline]
    pub fn component(&mut self, engine: &mut Engine, component: &R::Position) -> Result<Value> {
        match &mut self.shortcut {
            Some(shortcut) => shortcut.value(engine, component),
            None => self.general.component(engine, component),
        }
    }
}
