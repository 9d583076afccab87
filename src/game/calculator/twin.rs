//! Carrying games between the engine and the textbook.

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

use crate::game::textbook::{Number, Textbook, Tree};
use crate::game::{self, ByPlayer, Dyadic, Engine, Form, Value, with_stack_room};

/// A canonical form of the textbook's that the engine reduces to another.
#[derive(Debug, thiserror::Error)]
#[error("the engine and the textbook give different canonical forms")]
pub struct Disagreement;

/// A textbook, with its copies of one engine's games.
pub struct Twin {
    pub book: Textbook,
    trees: FxHashMap<Form, Tree>,
    values: FxHashMap<Tree, Value>,
}

impl Twin {
    pub fn with_budget(steps: u64) -> Twin {
        Twin {
            book: Textbook::with_budget(steps),
            trees: FxHashMap::default(),
            values: FxHashMap::default(),
        }
    }

    pub fn copy_of_form(&mut self, engine: &Engine, g: Form) -> Tree {
        if let Some(&known) = self.trees.get(&g) {
            return known;
        }
        let ByPlayer([left, right]) = ByPlayer::new(|player| {
            let options = engine.form_options(g, player).iter();
            let copy = |&option: &Form| with_stack_room(|| self.copy_of_form(engine, option));
            options.map(copy).collect::<Vec<_>>()
        });
        let tree = self.book.tree(left, right);
        self.trees.insert(g, tree);
        tree
    }

    pub fn copy_of_value(&mut self, engine: &mut Engine, g: Value) -> game::Result<Tree> {
        let form = engine.form_of(g)?;
        Ok(self.copy_of_form(engine, form))
    }

    /// The engine's handle for a canonical form. The engine must leave every level of it exactly as
    /// it is.
    pub fn value(&mut self, engine: &mut Engine, canonical: Tree) -> Result<Value> {
        if let Some(&known) = self.values.get(&canonical) {
            return Ok(known);
        }
        let ByPlayer([left, right]) = ByPlayer::try_new(|player| {
            let options = self.book.options(canonical, player).into_iter();
            options
                .map(|option| with_stack_room(|| self.value(engine, option)))
                .collect::<Result<Vec<_>>>()
        })?;
        let value = engine.value_from_options(&left, &right)?;
        let copy = self.copy_of_value(engine, value)?;
        ensure!(copy == canonical, Disagreement);
        self.values.insert(canonical, value);
        Ok(value)
    }
}

pub fn dyadic(number: Number) -> game::Result<Dyadic> {
    let (numerator, exponent) = number.fraction();
    Dyadic::wide(numerator, exponent)
}
