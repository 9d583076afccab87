//! The generators that a position stands for, with their names.

use std::any::TypeId;

use anyhow::{Context, Result};

use crate::census::misere::with_followers;
use crate::game::quotient::{Generators, Presentation, SolvedClosure, Verdict};
use crate::game::{self, Engine, Form};
use crate::registration::Game;
use crate::rulesets::heaps::{Counters, Heaps};
use crate::solve::{AnySolver, Position};

pub struct NamedClosure {
    pub solved: SolvedClosure,
    /// One for each generator that is listed.
    pub names: Vec<String>,
    /// If the quotient is finite.
    pub presentation: Option<Presentation>,
}

/// Where the generators of a position come from.
pub enum GeneratorSource {
    /// Every heap up to the largest of the position.
    Heaps(Box<Heaps>, u32),
    /// The distinct nonempty trees that play can reach.
    Followers,
}

impl GeneratorSource {
    pub fn of(game: &Game, position: &Position) -> Result<GeneratorSource> {
        if game.ruleset.term_type != TypeId::of::<Counters>() {
            return Ok(GeneratorSource::Followers);
        }
        let heaps = Box::new(Heaps::new(game.variant.text("rule"))?);
        let largest = position.terms().iter().map(Counters::largest).max();
        Ok(GeneratorSource::Heaps(heaps, largest.unwrap_or(0)))
    }

    /// The most counters that a move takes, in an octal game.
    pub fn most_taken(&self) -> Option<usize> {
        match self {
            GeneratorSource::Heaps(heaps, _) => heaps.most_taken(),
            GeneratorSource::Followers => None,
        }
    }
}

pub fn heap_names(count: usize) -> Vec<String> {
    (1..=count).map(|heap| heap.to_string()).collect()
}

/// In order of height, and then of name.
pub fn followers(
    rules: &mut dyn AnySolver,
    engine: &mut Engine,
    position: &Position,
) -> Result<(Generators, Vec<String>)> {
    let root = rules.form(engine, position)?;
    let mut named = with_followers(rules, engine, &[(position, root)], false)?;
    named.retain(|(tree, _)| *tree != Form::ZERO);
    // The root comes first, and is the tallest.
    named.sort_by_key(|(tree, _)| engine.forms.properties(*tree).height);
    let (trees, names): (Vec<Form>, _) = named.into_iter().unzip();
    Ok((Generators::of_trees(&engine.forms, &trees), names))
}

pub fn is_too_large(error: &anyhow::Error) -> bool {
    use game::Error::{OverBudget, TooLongToPrint, TooTall};
    matches!(
        error.downcast_ref(),
        Some(OverBudget | TooTall | TooLongToPrint)
    )
}

impl NamedClosure {
    pub fn new(solved: SolvedClosure, names: Vec<String>) -> NamedClosure {
        let presentation = match &solved.verdict {
            Verdict::Finite(monoid) => Some(Presentation::of(monoid)),
            Verdict::Infinite(_) | Verdict::Unknown(_) => None,
        };
        NamedClosure {
            solved,
            names,
            presentation,
        }
    }

    /// Uses the engine's budget. What it gives has passed the checker.
    pub fn solve(
        game: &Game,
        rules: &mut dyn AnySolver,
        engine: &mut Engine,
        position: &Position,
    ) -> Result<NamedClosure> {
        let source = GeneratorSource::of(game, position)?;
        let (solved, names) = match &source {
            GeneratorSource::Heaps(heaps, largest) => {
                let solved = heaps.quotient(engine, *largest);
                let names = heap_names(solved.generators.len());
                (solved, names)
            }
            GeneratorSource::Followers => match followers(rules, engine, position) {
                Ok((generators, names)) => {
                    (SolvedClosure::find(engine.budget(), generators), names)
                }
                Err(error) if is_too_large(&error) => (SolvedClosure::unknown(), Vec::new()),
                Err(error) => return Err(error),
            },
        };
        let checked = solved.check(source.most_taken());
        checked.context("the checker refuses what the search found: please report this")?;
        Ok(NamedClosure::new(solved, names))
    }

    /// The name of an element of a finite quotient.
    pub fn word(&self, element: usize) -> Option<String> {
        Some(self.presentation.as_ref()?.name(element))
    }
}
