//! The misère quotient of one position, as named facts.

use anyhow::{Result, ensure};
use serde_json::{Map, Value, json};

use crate::census::quotients::{self, NamedClosure, QUOTIENTS, Summary};
use crate::game::quotient::{MOST_ELEMENTS, Verdict};
use crate::game::{Engine, Outcome};
use crate::registration::Game;
use crate::solve::Position;

/// `warn` is told if the search did not settle it.
pub fn prove(
    game: &Game,
    position: &Position,
    budget: u64,
    warn: impl FnOnce(String),
) -> Result<Map<String, Value>> {
    ensure!(
        QUOTIENTS.suits(&game.ruleset),
        "a scoring game has no misère quotient"
    );
    let engine = &mut Engine::with_budget(budget);
    let closure = NamedClosure::solve(game, &mut *game.rules.solver(), engine, position)?;
    if matches!(closure.solved.verdict, Verdict::Unknown(_)) {
        warn(format!(
            "the whole quotient was not settled, and may be finite or infinite; the search \
             stops at the --budget of {budget} steps, at {MOST_ELEMENTS} elements, or at \
             about 1 GB"
        ));
    }
    Ok(facts(&position.text, &closure))
}

/// Every key is there whatever the verdict.
fn facts(position: &str, closure: &NamedClosure) -> Map<String, Value> {
    let summary = Summary::of(closure);
    let facts = [
        ("position", json!(position)),
        ("generators", json!(summary.generators)),
        ("verdict", json!(summary.verdict)),
        ("elements", json!(summary.elements)),
        ("p_portion", json!(summary.p_portion)),
        ("presentation", json!(summary.presentation)),
        ("p_elements", elements_with(closure, Outcome::P)),
        ("l_elements", elements_with(closure, Outcome::L)),
        ("r_elements", elements_with(closure, Outcome::R)),
        ("witness", json!(summary.witness)),
        ("outcome_by_weight", json!(summary.outcome_by_weight)),
        ("period", json!(summary.period)),
        ("periodic_from", json!(summary.periodic_from)),
        ("partial_quotients", partial_quotients(closure)),
        ("images", images(closure)),
    ];
    Map::from_iter(facts.map(|(key, fact)| (key.to_owned(), fact)))
}

fn elements_with(closure: &NamedClosure, outcome: Outcome) -> Value {
    let (Verdict::Finite(monoid), Some(presentation)) =
        (&closure.solved.verdict, &closure.presentation)
    else {
        return Value::Null;
    };
    let mut elements = presentation.elements();
    elements.retain(|&element| monoid.outcomes[element] == outcome);
    elements.iter().map(|&it| presentation.name(it)).collect()
}

/// The generators at which the order grows. An infinite quotient's would show only how far the
/// search happened to go.
fn partial_quotients(closure: &NamedClosure) -> Value {
    if matches!(closure.solved.verdict, Verdict::Infinite(_)) {
        return json!([]);
    }
    let stages = closure.solved.stages.iter();
    let rows = stages.map(
        |stage| json!({"up_to": closure.names[stage.generators - 1], "elements": stage.elements}),
    );
    rows.collect()
}

fn images(closure: &NamedClosure) -> Value {
    let rows = quotients::generators(closure)
        .into_iter()
        .filter_map(|row| match row.word {
            Some(word) => Some(json!({"generator": row.follower, "image": word})),
            None => Some(json!({"generator": row.follower, "weight": row.image?})),
        });
    rows.collect()
}
