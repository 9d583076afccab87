//! How two games stand to each other: under normal play, misère play or scoring.

use anyhow::{Context, Error, Result, ensure};

use crate::game::scoring::{ScoringForm, ScoringUniverse, starts_with_a_form};
use crate::game::{self, Calculator, Engine, Player, Relation, Universe, is_a_loop};
use crate::input::find_named;
use crate::registration::Game;
use crate::solve::{LoopyWanted, Play};

/// Reads G, and then H.
fn both<T>([g, h]: [&str; 2], mut read: impl FnMut(&str) -> Result<T>) -> Result<[T; 2]> {
    Ok([read(g).context("in G")?, read(h).context("in H")?])
}

/// The texts are positions of the `game`, if there is one, and are otherwise in notation.
pub fn normal(texts: [&str; 2], game: Option<&Game>, budget: u64) -> Result<Relation> {
    let mut engine = Engine::with_budget(budget);
    let [g, h] = both(texts, |text| {
        let Some(Game { rules, .. }) = game else {
            return Ok(engine.read_loopy(text)?);
        };
        let position = rules.read(&mut engine, text)?;
        let mut solver = rules.solver();
        match solver.value(&mut engine, &position) {
            Err(error) if is_a_loop(&error) => {
                let solution = solver.loopy(&mut engine, &position, LoopyWanted::SIDES)?;
                Ok(solution.sides.value()?)
            }
            value => Ok(value?.into()),
        }
    })?;
    Ok(engine.loopy().compare(g, h)?)
}

/// The same for the games as they are written or played, unreduced.
pub fn misere(texts: [&str; 2], name: &str, game: Option<&Game>, budget: u64) -> Result<Relation> {
    let universe = find_named(Universe::NAMED, name, "universe", "").map_err(Error::msg)?;
    let mut engine = Engine::with_budget(budget);
    let [g, h] = both(texts, |text| {
        let Some(Game { rules, .. }) = game else {
            return Ok(engine.read_form(text)?);
        };
        let position = rules.read(&mut engine, text)?;
        rules.solver().form(&mut engine, &position)
    })?;
    let reason = if universe == Universe::Dicot {
        "only one player can move"
    } else {
        "a player with no move can get one again"
    };
    for (form, text) in [g, h].into_iter().zip(texts) {
        ensure!(
            engine.is_in(universe, form),
            "{text} is outside the {name} universe: in some position of it, {reason}"
        );
    }
    Ok(engine.compare_misere(universe, g, h)?)
}

/// Two scoring games of one universe.
pub struct ScoringPair {
    calculator: Calculator,
    universe: ScoringUniverse,
    forms: [ScoringForm; 2],
    budget: u64,
}

/// A game beside which G and H score differently, with the scores played out.
pub struct Difference {
    pub context: String,
    pub starter: Player,
    pub scores: [i64; 2],
}

impl ScoringPair {
    /// With a `game`, a text is one of its positions unless it starts with `<`.
    pub fn read(
        texts: [&str; 2],
        name: &str,
        game: Option<&Game>,
        budget: u64,
    ) -> Result<ScoringPair> {
        let universe =
            find_named(ScoringUniverse::NAMED, name, "universe", "").map_err(Error::msg)?;
        if let Some(Game { ruleset, .. }) = game {
            ensure!(
                ruleset.play == Play::Scored,
                "{} is not a scoring game",
                ruleset.name
            );
        }
        let mut calculator = Calculator::fast(budget);
        let [g, h] = both(texts, |text| scoring_form(&mut calculator, game, text))?;
        let scoring = calculator.engine.scoring();
        for (form, text) in [g, h].into_iter().zip(texts) {
            let reason = match universe {
                ScoringUniverse::Guaranteed => {
                    "a player with no move could still get a worse score"
                }
                _ if scoring.is_among(ScoringUniverse::Dicot, form) => "having to move hurts",
                _ => "only one player can move, or the final score depends on whose turn it is",
            };
            ensure!(
                scoring.is_among(universe, form),
                "{text} is outside the {name} universe: in some position of it, {reason}"
            );
        }
        Ok(ScoringPair {
            calculator,
            universe,
            forms: [g, h],
            budget,
        })
    }

    pub fn relation(&mut self) -> game::Result<Relation> {
        let [g, h] = self.forms;
        let engine = &mut self.calculator.engine;
        engine.scoring().compare(self.universe, g, h)
    }

    /// A context in which G scores less than H, and then one in which H scores less than G, where
    /// there is one. Each has the whole budget.
    pub fn differences(&mut self) -> [game::Result<Option<Difference>>; 2] {
        let [g, h] = self.forms;
        [self.difference(g, h), self.difference(h, g)]
    }

    fn difference(
        &mut self,
        lesser: ScoringForm,
        greater: ScoringForm,
    ) -> game::Result<Option<Difference>> {
        let engine = &mut self.calculator.engine;
        engine.set_budget(self.budget);
        let mut scoring = engine.scoring();
        let Some(context) = scoring.context_against(self.universe, lesser, greater)? else {
            return Ok(None);
        };
        let beside_g = scoring.sum(self.forms[0], context.form)?;
        let beside_h = scoring.sum(self.forms[1], context.form)?;
        Ok(Some(Difference {
            context: scoring.text(context.form)?.to_string(),
            starter: context.starter,
            scores: [beside_g, beside_h].map(|sum| scoring.score(sum, context.starter)),
        }))
    }
}

fn scoring_form(
    calculator: &mut Calculator,
    game: Option<&Game>,
    text: &str,
) -> Result<ScoringForm> {
    let Some(game) = game.filter(|_| !starts_with_a_form(text)) else {
        return Ok(calculator.engine.scoring().read(text)?);
    };
    let position = game.rules.read(&mut calculator.engine, text)?;
    game.rules.solver().scoring_form(calculator, &position)
}
