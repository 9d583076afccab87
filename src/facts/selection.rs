//! The facts and the defined columns of one table.

use anyhow::Result;

use super::Fact;
use super::define::{Definition, Earlier};
use super::fact::{FoundFrom, LoopyQuestion, Question};
use crate::populations::Population;
use crate::solve::{LoopyWanted, Wanted};
use crate::store::{Field, Mirror};

#[derive(Clone, Default)]
pub struct Selection {
    /// Those of the census, and then those that a user added.
    pub(super) facts: Vec<&'static Fact>,
    pub(super) definitions: Vec<Definition>,
    /// What a search maximises.
    pub(super) objective: Option<Definition>,
    /// Whether it is for games that may go on for ever, which have facts of their own.
    pub is_loopy: bool,
}

impl Selection {
    pub fn preset(facts: Vec<&'static Fact>) -> Selection {
        Selection {
            is_loopy: facts
                .iter()
                .any(|it| matches!(it.from, FoundFrom::Loopy(_))),
            facts,
            ..Selection::default()
        }
    }

    /// Adds a fact, unless it is there already.
    pub fn add(&mut self, fact: &'static Fact) {
        let name = &fact.field.name;
        if self.facts.iter().all(|known| known.field.name != *name) {
            self.facts.push(fact);
        }
    }

    pub fn remove(&mut self, name: &str) {
        self.facts.retain(|fact| fact.field.name != name);
    }

    /// Adds a column of games, whose expression may name the columns before it.
    pub fn define(
        &mut self,
        name: &str,
        expression: &str,
        population: &dyn Population,
    ) -> Result<()> {
        let definition = Definition::read(name, expression, population, self.so_far())?;
        self.definitions.push(definition);
        Ok(())
    }

    /// Sets the objective of a search, which may name any column.
    pub fn maximize(&mut self, expression: &str, population: &dyn Population) -> Result<()> {
        let objective = Definition::read_as("maximize", expression, population, self.so_far())?;
        self.objective = Some(objective);
        Ok(())
    }

    /// Whether every image of a position has the same objective.
    pub fn images_keep_objective(&self, may_negate: bool) -> bool {
        let mirrors = self.mirrors(may_negate);
        self.objective.iter().all(|it| is_kept(it, &mirrors))
    }

    fn so_far(&self) -> Earlier<'_> {
        Earlier {
            facts: &self.facts,
            definitions: &self.definitions,
        }
    }

    pub fn fields(&self) -> Vec<Field> {
        self.so_far().fields()
    }

    /// How its columns change from a region to an image, which may have the negative game or else
    /// has the same. A defined column is mirrored only if it names nothing that changes.
    pub fn mirrors(&self, may_negate: bool) -> Vec<Mirror> {
        let of_fact = |fact: &&Fact| match may_negate {
            true => fact.under_negation(),
            false => Some(Mirror::same(&fact.field.name)),
        };
        let mut mirrors = Vec::from_iter(self.facts.iter().filter_map(of_fact));
        for definition in &self.definitions {
            if is_kept(definition, &mirrors) {
                mirrors.push(Mirror::same(&definition.field.name));
            }
        }
        mirrors
    }

    /// What its facts are found from. A definition names only columns that are there.
    pub fn wanted(&self) -> Wanted {
        let mut wanted = Wanted::default();
        let mut loopy = LoopyWanted::default();
        for fact in &self.facts {
            match fact.from {
                FoundFrom::Value(_) => wanted.value = true,
                FoundFrom::Tree(_) => wanted.tree = true,
                FoundFrom::Play(Question::Outcome) => wanted.outcome = true,
                FoundFrom::Play(Question::MisereOutcome) => wanted.misere_outcome = true,
                FoundFrom::Play(Question::DeadEnding) => wanted.dead_ending = true,
                FoundFrom::Play(Question::WinningMoves) => wanted.winning_moves = true,
                FoundFrom::Loopy(
                    LoopyQuestion::Kind | LoopyQuestion::Onside | LoopyQuestion::Offside,
                ) => loopy.sides = true,
                FoundFrom::Loopy(LoopyQuestion::Grundy) => loopy.grundy = true,
                FoundFrom::Loopy(LoopyQuestion::Remoteness) => loopy.remoteness = true,
                FoundFrom::Loopy(LoopyQuestion::Outcome)
                | FoundFrom::Play(Question::Edges | Question::MaxDegree)
                | FoundFrom::Scores { .. } => {}
            }
        }
        wanted.loopy = self.is_loopy.then_some(loopy);
        wanted
    }

    /// The facts that play out a whole tree.
    pub fn of_trees(&self) -> Vec<&str> {
        let facts = self
            .facts
            .iter()
            .filter(|it| matches!(it.from, FoundFrom::Tree(_)));
        facts.map(|fact| &*fact.field.name).collect()
    }

    /// Whether it has columns, and two positions with one value have the same cells in all.
    pub fn follow_from_values(&self) -> bool {
        let all_do = self.facts.iter().all(|fact| fact.follows_from_value());
        !self.facts.is_empty() && all_do && self.definitions.is_empty()
    }

    /// A line of the digest for each column.
    pub fn fingerprint(&self) -> Vec<String> {
        let facts = self
            .facts
            .iter()
            .map(|it| format!("fact {}", it.field.name));
        let defined = self.definitions.iter().chain(&self.objective);
        facts.chain(defined.map(Definition::fingerprint)).collect()
    }
}

/// Whether a definition names only columns that are the same in every image.
fn is_kept(definition: &Definition, mirrors: &[Mirror]) -> bool {
    definition
        .names_used()
        .all(|name| name == "size" || mirrors.iter().any(|it| it.column == name && it.is_same()))
}
