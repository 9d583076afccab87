//! The facts about a position that has a value.

use anyhow::{Context, Result};
use serde_json::{Value as Json, json};

use crate::game::{Engine, Player, Value};
use crate::rulesets::Game;

/// The misère outcome needs the whole tree, so it gets this share of the budget and is left out beyond it.
const TREE_SHARE: u64 = 5;

/// Numbers are given as exact text, such as `3/4`.
pub fn explain(engine: &mut Engine, game: &Game, position: &str, budget: u64) -> Result<(Json, Value)> {
    let mut session = game.rules.session().context("this game has no values")?;
    let g = session.value(engine, position)?;
    let mut moves = Vec::new();
    for player in Player::BOTH {
        for next in session.moves(engine, position, player)? {
            let value = session.value(engine, &next)?;
            let wins = !engine.outcome(value).wins_moving_first(player.opponent());
            moves.push(
                json!({"player": format!("{player:?}"), "position": next, "value": engine.text(value)?, "wins": wins}),
            );
        }
    }
    let (reduced, weight) = (engine.reduced(g)?, engine.atomic_weight(g)?);
    let mut facts = json!({
        "drawing": game.rules.draw(position),
        "position": position,
        "value": engine.text(g)?,
        "outcome": engine.outcome(g).letter(),
        "misere_outcome": null,
        "left_stop": engine.stop(g, Player::Left).to_string(),
        "right_stop": engine.stop(g, Player::Right).to_string(),
        "temperature": engine.temperature(g)?.to_string(),
        "mean": engine.mean(g)?.to_string(),
        "reduced": engine.text(reduced)?,
        "atomic_weight": weight.map(|weight| engine.text(weight)).transpose()?,
        "birthday": engine.birthday(g)?,
        "moves": moves,
    });
    engine.set_budget(budget / TREE_SHARE);
    let integer = position.parse::<i64>().ok().filter(|_| game.is_in_notation());
    facts["misere_outcome"] = match (session.form(engine, position), integer) {
        (Ok(tree), _) => engine.traits(tree).misere.letter(),
        // The tree of an integer is a run of moves for one player, who must make the last.
        (Err(_), Some(1..)) => "R",
        (Err(_), Some(..=-1)) => "L",
        (Err(_), _) => "not computed: the tree is too large for the budget",
    }
    .into();
    engine.set_budget(budget);
    Ok((facts, g))
}
