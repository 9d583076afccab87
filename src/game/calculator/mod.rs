//! One set of questions about values, which either the engine or its textbook twin answers.
//!
//! A census asks them here. So the code that writes a row also checks it, with the textbook
//! answering.

#[cfg(test)]
mod tests;
mod twin;

use anyhow::Result;

pub use twin::Disagreement;
use twin::{Twin, dyadic};

use super::textbook::{Textbook, Tree};
use super::{Dyadic, Engine, Form, Outcome, Player, Relation, Value};

pub struct Calculator {
    /// It holds the games in either case, and answers what the textbook has no method for.
    pub engine: Engine,
    twin: Option<Twin>,
}

impl Calculator {
    pub fn fast(budget: u64) -> Calculator {
        Calculator {
            engine: Engine::with_budget(budget),
            twin: None,
        }
    }

    pub fn by_textbook(budget: u64) -> Calculator {
        Calculator {
            engine: Engine::with_budget(budget),
            twin: Some(Twin::with_budget(budget)),
        }
    }

    pub fn is_textbook(&self) -> bool {
        self.twin.is_some()
    }

    #[inline]
    pub fn set_budget(&mut self, steps: u64) {
        self.engine.set_budget(steps);
        if let Some(twin) = &mut self.twin {
            twin.book.set_budget(steps);
        }
    }

    pub fn value_of(&mut self, g: Form) -> Result<Value> {
        let Some(twin) = &mut self.twin else {
            return Ok(self.engine.value_of(g)?);
        };
        let tree = twin.copy_of_form(&self.engine, g);
        let canonical = twin.book.canonical(tree)?;
        twin.value(&mut self.engine, canonical)
    }

    pub fn add(&mut self, g: Value, h: Value) -> Result<Value> {
        let Some(twin) = &mut self.twin else {
            return Ok(self.engine.add(g, h)?);
        };
        let g = twin.copy_of_value(&mut self.engine, g)?;
        let h = twin.copy_of_value(&mut self.engine, h)?;
        let sum = twin.book.sum(g, h)?;
        twin.value(&mut self.engine, sum)
    }

    pub fn at_most(&mut self, g: Value, h: Value) -> Result<bool> {
        let Some(twin) = &mut self.twin else {
            return Ok(self.engine.values.at_most(g, h)?);
        };
        let g = twin.copy_of_value(&mut self.engine, g)?;
        let h = twin.copy_of_value(&mut self.engine, h)?;
        Ok(twin.book.at_most(g, h)?)
    }

    pub fn compare(&mut self, g: Value, h: Value) -> Result<Relation> {
        Ok(Relation::new(self.at_most(g, h)?, self.at_most(h, g)?))
    }

    pub fn negative(&mut self, g: Value) -> Result<Value> {
        self.transform(g, Engine::negative, Textbook::negative)
    }

    pub fn reduced(&mut self, g: Value) -> Result<Value> {
        self.transform(g, Engine::reduced, Textbook::reduced)
    }

    pub fn outcome(&mut self, g: Value) -> Result<Outcome> {
        if !self.is_textbook() {
            return Ok(self.engine.outcome(g));
        }
        Ok(match self.compare(g, Value::ZERO)? {
            Relation::Greater => Outcome::L,
            Relation::Less => Outcome::R,
            Relation::Equal => Outcome::P,
            Relation::Confused => Outcome::N,
        })
    }

    pub fn as_number(&mut self, g: Value) -> Result<Option<Dyadic>> {
        self.measure(
            g,
            |engine, g| Ok(engine.as_number(g)),
            |book, g| book.as_number(g)?.map(dyadic).transpose(),
        )
    }

    pub fn stop(&mut self, g: Value, player: Player) -> Result<Dyadic> {
        self.measure(
            g,
            |engine, g| Ok(engine.stop(g, player)),
            |book, g| dyadic(book.stop(g, player)?),
        )
    }

    pub fn temperature(&mut self, g: Value) -> Result<Dyadic> {
        self.measure(g, Engine::temperature, |book, g| {
            dyadic(book.temperature(g)?)
        })
    }

    pub fn mean(&mut self, g: Value) -> Result<Dyadic> {
        self.measure(g, Engine::mean, |book, g| dyadic(book.mean(g)?))
    }

    /// The corners of one wall of the thermograph, as `(temperature, stop)`.
    pub fn wall(&mut self, g: Value, player: Player) -> Result<Vec<(Dyadic, Dyadic)>> {
        self.measure(
            g,
            |engine, g| Ok(engine.thermograph(g)?.wall(player)),
            |book, g| {
                let corners = book.corners(g, player)?.into_iter();
                corners
                    .map(|(tax, stop)| Ok((dyadic(tax)?, dyadic(stop)?)))
                    .collect()
            },
        )
    }

    pub fn birthday(&mut self, g: Value) -> Result<u64> {
        self.measure(g, Engine::birthday, Textbook::birthday)
    }

    pub fn stop_count(&mut self, g: Value) -> Result<u64> {
        let fast = |engine: &mut Engine, g| engine.values.stop_count(g);
        self.measure(g, fast, Textbook::stop_count)
    }

    pub fn bracket(&mut self, g: Value) -> Result<Option<(i64, i64)>> {
        self.measure(g, Engine::bracket, Textbook::bracket)
    }

    fn measure<T>(
        &mut self,
        g: Value,
        fast: impl FnOnce(&mut Engine, Value) -> super::Result<T>,
        plain: impl FnOnce(&mut Textbook, Tree) -> super::Result<T>,
    ) -> Result<T> {
        let Some(twin) = &mut self.twin else {
            return Ok(fast(&mut self.engine, g)?);
        };
        let tree = twin.copy_of_value(&mut self.engine, g)?;
        Ok(plain(&mut twin.book, tree)?)
    }

    /// `plain` must give a canonical form.
    fn transform(
        &mut self,
        g: Value,
        fast: fn(&mut Engine, Value) -> super::Result<Value>,
        plain: fn(&mut Textbook, Tree) -> super::Result<Tree>,
    ) -> Result<Value> {
        let Some(twin) = &mut self.twin else {
            return Ok(fast(&mut self.engine, g)?);
        };
        let tree = twin.copy_of_value(&mut self.engine, g)?;
        let result = plain(&mut twin.book, tree)?;
        twin.value(&mut self.engine, result)
    }
}
