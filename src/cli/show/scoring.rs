//! The facts about a position of any scoring game.

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::game::{NO_VALUE, TOO_LONG, heading};
use crate::game::scoring::{ScoringFacts, ScoringUniverse};
use crate::game::{Calculator, Error, Player};
use crate::registration::Game;
use crate::solve::Position;

/// Each canonical form gets this share of the budget, and is left out beyond it.
const FORM_SHARE: u64 = 5;

pub fn explain(
    calculator: &mut Calculator,
    game: &Game,
    position: &Position,
    budget: u64,
) -> Result<Value> {
    let form = game.rules.solver().scoring_form(calculator, position)?;
    let engine = &mut calculator.engine;
    let mut shown = heading(game, position);
    shown.extend(as_json(&ScoringFacts::of(&mut engine.scoring(), form)?));
    for (name, universe) in ScoringUniverse::WITH_CANONICAL_FORMS {
        engine.set_budget(budget / FORM_SHARE);
        let text = engine.scoring().is_among(universe, form).then(|| {
            let canonical = engine.scoring().canonical(universe, form)?;
            engine.scoring().text(canonical)
        });
        let text = match text.transpose() {
            Err(Error::OverBudget | Error::ScoringOverflow) => NO_VALUE.into(),
            Err(Error::TooLongToPrint) => TOO_LONG.into(),
            text => text?.into(),
        };
        shown.insert(format!("{name}_form"), text);
    }
    Ok(shown.into())
}

/// What a coin row's own facts leave out. They are marked as not computed if it is too long.
pub fn of_coins(
    calculator: &mut Calculator,
    game: &Game,
    position: &Position,
    budget: u64,
) -> Map<String, Value> {
    calculator.set_budget(budget / FORM_SHARE);
    let facts = game.rules.solver().scoring_facts(calculator, position);
    let facts = facts.ok().map(|facts| as_json(&facts));
    let entry = |(key, name): (&str, &str)| {
        let fact = facts.as_ref().map_or(NO_VALUE.into(), |it| it[key].clone());
        (name.to_owned(), fact)
    };
    let names = [
        ("left_score", "left_score"),
        ("right_score", "right_score"),
        ("dicot", "dicot"),
        ("milnor", "milnor"),
        ("well_tempered", "well_tempered"),
        ("guaranteed", "guaranteed"),
        ("temperature", "milnor_temperature"),
    ];
    Map::from_iter(names.map(entry))
}

fn as_json(facts: &ScoringFacts) -> Map<String, Value> {
    let temperature = facts.temperature.map(|it| it.to_string());
    let entries = [
        ("left_score", json!(facts.scores[Player::Left])),
        ("right_score", json!(facts.scores[Player::Right])),
        ("dicot", json!(facts.is_dicot)),
        ("milnor", json!(facts.is_milnor)),
        ("well_tempered", json!(facts.is_well_tempered)),
        ("guaranteed", json!(facts.is_guaranteed)),
        ("mean", json!(facts.mean.map(|it| it.to_string()))),
        ("temperature", json!(temperature)),
    ];
    Map::from_iter(entries.map(|(key, fact)| (key.to_owned(), fact)))
}
