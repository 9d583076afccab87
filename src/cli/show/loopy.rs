//! The facts about a position whose play can go on for ever.

use anyhow::Result;
use serde_json::{Value as Json, json};

use super::game::{NO_VALUE, NOT_FOUND, as_json, heading};
use crate::facts::Found;
use crate::game::loopy::{PlayResult, Sides};
use crate::game::{Engine, Error, Player, engine_error, is_over_budget};
use crate::progress::warn;
use crate::registration::Game;
use crate::solve::{AnySolver, LoopySolution, LoopyWanted, Position};

/// Sides that are over the budget are left out. It also tells whether any result is known.
pub fn explain(game: &Game, position: &Position, budget: u64) -> Result<(Json, bool)> {
    let all = LoopyWanted {
        sides: true,
        grundy: true,
        remoteness: true,
    };
    match explain_with(all, game, position, budget) {
        Err(error) if is_over_budget(&error) => {
            let shown = explain_with(LoopyWanted::default(), game, position, budget)?;
            warn(format!(
                "the value takes more than the --budget of {budget} steps, so only the outcome is given"
            ));
            Ok(shown)
        }
        shown => shown,
    }
}

fn explain_with(
    wanted: LoopyWanted,
    game: &Game,
    position: &Position,
    budget: u64,
) -> Result<(Json, bool)> {
    let engine = &mut Engine::with_budget(budget);
    let mut solver = game.rules.solver();
    let options = options(&mut *solver, engine, position)?;
    solver.foresee(&mut options.iter().flatten().map(|(_, next)| next))?;
    let solution = solver.loopy(engine, position, wanted)?;
    let is_anything_proved = solution.outcome.0.0 != [PlayResult::Unknown; 2];
    let mut shown = heading(game, position);
    let mut add = |name: &str, fact: Json| shown.insert(name.to_owned(), fact);
    add("value", value(&solution, wanted, engine, budget)?);
    add("outcome", solution.outcome.letters().into());
    for starter in Player::BOTH {
        let name = format!("{starter:?}_starts").to_lowercase();
        add(&name, in_words(solution.outcome.0[starter]).into());
    }
    if wanted.sides {
        let Sides { onside, offside } = solution.sides;
        add("kind", solution.sides.kind().into());
        for (name, side) in [("onside", onside), ("offside", offside)] {
            let found = side.map_or(Found::Word(NOT_FOUND), |side| Found::Game(side.into()));
            add(name, as_json(found, engine, budget)?);
        }
    }
    if wanted.grundy && game.rules.is_declared_impartial() {
        let grundy = solution.grundy.map(|it| it.to_string());
        add("grundy", grundy.map_or(NOT_FOUND.into(), Json::from));
        let is_drawn = solution.outcome.0[Player::Left] == PlayResult::Draw;
        add(
            "remoteness",
            match solution.remoteness {
                None if !is_drawn => NOT_FOUND.into(),
                length => length.into(),
            },
        );
    }
    let Some(options) = options else {
        return Ok((shown.into(), is_anything_proved));
    };
    let mut moves = Vec::new();
    for (player, next) in options {
        engine.set_budget(budget);
        let after = solver.loopy(
            engine,
            &next,
            LoopyWanted {
                remoteness: false,
                ..wanted
            },
        )?;
        moves.push(json!({
            "player": format!("{player:?}"),
            "position": next.text,
            "value": value(&after, wanted, engine, budget)?,
            "result": in_words(after.outcome.0[player.opponent()]),
        }));
    }
    add("moves", moves.into());
    Ok((shown.into(), is_anything_proved))
}

/// `None` for a value in notation whose sides differ, which has no options of its own.
fn options(
    solver: &mut dyn AnySolver,
    engine: &mut Engine,
    position: &Position,
) -> Result<Option<Vec<(Player, Position)>>> {
    let mut options = Vec::new();
    for player in Player::BOTH {
        match solver.moves(engine, position, player) {
            Err(error)
                if matches!(
                    engine_error(&error),
                    Some(Error::NotAStopper | Error::Unresolved)
                ) =>
            {
                return Ok(None);
            }
            moves => options.extend(moves?.into_iter().map(|next| (player, next))),
        }
    }
    Ok(Some(options))
}

fn value(
    solution: &LoopySolution,
    wanted: LoopyWanted,
    engine: &mut Engine,
    budget: u64,
) -> Result<Json> {
    match solution.sides.value() {
        Ok(value) => as_json(Found::Game(value), engine, budget),
        Err(_) if wanted.sides => Ok(NOT_FOUND.into()),
        Err(_) => Ok(NO_VALUE.into()),
    }
}

fn in_words(result: PlayResult) -> &'static str {
    match result {
        PlayResult::Win(Player::Left) => "Left wins",
        PlayResult::Win(Player::Right) => "Right wins",
        PlayResult::Draw => "a draw",
        PlayResult::Unknown => "unknown",
    }
}
