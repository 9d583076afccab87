//! The facts and the defined columns of one table.

use anyhow::Result;

use super::define::Definition;
use super::{Fact, FoundFrom};
use crate::populations::Population;
use crate::rulesets::kit::Play;
use crate::store::Field;

#[derive(Clone, Default)]
pub struct Selection {
    /// Those of the census, and then those that a user added.
    pub(super) facts: Vec<&'static Fact>,
    preset_length: usize,
    pub(super) definitions: Vec<Definition>,
}

impl Selection {
    pub fn preset(names: &[&str], play: Play) -> Selection {
        let facts = names
            .iter()
            .map(|name| Fact::built_in(name, play))
            .collect();
        Selection {
            facts,
            preset_length: names.len(),
            definitions: Vec::new(),
        }
    }

    /// Adds a fact by the name that a user typed, unless it is there already.
    pub fn add(&mut self, name: &str, play: Play) -> Result<(), String> {
        let fact = Fact::named(&name.trim().to_lowercase(), play)?;
        if self
            .facts
            .iter()
            .all(|known| known.field.name != fact.field.name)
        {
            self.facts.push(fact);
        }
        Ok(())
    }

    /// Adds a column of games, whose expression may name the columns before it.
    pub fn define(
        &mut self,
        name: &str,
        expression: &str,
        population: &dyn Population,
    ) -> Result<()> {
        self.definitions
            .push(Definition::read(name, expression, population, self)?);
        Ok(())
    }

    pub fn fields(&self) -> Vec<Field> {
        let facts = self.facts.iter().map(|fact| fact.field.clone());
        facts
            .chain(
                self.definitions
                    .iter()
                    .map(|definition| definition.field.clone()),
            )
            .collect()
    }

    pub fn needs_trees(&self) -> bool {
        self.facts
            .iter()
            .any(|fact| matches!(fact.from, FoundFrom::Tree(_)))
    }

    /// Whether it has columns, and two positions with one value have the same cells in all.
    pub fn follow_from_values(&self) -> bool {
        let is_of_value = |fact: &&Fact| matches!(fact.from, FoundFrom::Value(_));
        !self.facts.is_empty() && self.facts.iter().all(is_of_value) && self.definitions.is_empty()
    }

    /// Whether it is just what the census gives.
    pub fn is_preset(&self) -> bool {
        self.facts.len() == self.preset_length && self.definitions.is_empty()
    }

    /// A line of the digest for each addition. A preset has none, since the name of its census
    /// stands for it.
    pub fn fingerprint(&self) -> Vec<String> {
        let added = self.facts[self.preset_length..]
            .iter()
            .map(|fact| format!("fact {}", fact.field.name));
        added
            .chain(self.definitions.iter().map(Definition::fingerprint))
            .collect()
    }
}
