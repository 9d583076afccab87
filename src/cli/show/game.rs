//! The facts about a position that has a value.

use anyhow::Result;
use serde_json::{Map, Value as Json, json};

use crate::facts::{Fact, Found};
use crate::game::{Calculator, Engine, Error, Player, Value};
use crate::rulesets::Game;
use crate::rulesets::kit::{AnySolver, Play, Position, Solution};

/// In the order shown.
const FACTS: [&str; 10] = [
    "value",
    "outcome",
    MISERE_OUTCOME,
    "left_stop",
    "right_stop",
    "temperature",
    "mean",
    "reduced",
    "atomic_weight",
    "birthday",
];
const MISERE_OUTCOME: &str = "misere_outcome";
/// The misère outcome needs the whole tree, so it gets this share of the budget and is left out
/// beyond it.
const TREE_SHARE: u64 = 5;
/// The options of a value that is too long to print are often as long, so each gets this share.
const LONG_MOVE_SHARE: u64 = 500;
const TOO_LONG: &str = "not printed: the text is too long";

/// Numbers are given as exact text, such as `3/4`.
pub fn explain(
    calculator: &mut Calculator,
    game: &Game,
    position: &Position,
    budget: u64,
) -> Result<(Json, Value)> {
    let mut solver = game.rules.solver();
    let value = solver.value(&mut calculator.engine, position)?;
    let mut shown = Map::new();
    shown.insert("drawing".to_owned(), game.rules.draw(position).into());
    shown.insert("position".to_owned(), position.text.as_str().into());
    for name in FACTS {
        let found = match name {
            MISERE_OUTCOME => Found::Nothing,
            _ => Fact::built_in(name, Play::LastMove)
                .find(calculator, &Solution::Valued { value, tree: None })?,
        };
        shown.insert(
            name.to_owned(),
            as_json(found, &mut calculator.engine, budget)?,
        );
    }
    let text_budget = if shown["value"] == TOO_LONG {
        budget / LONG_MOVE_SHARE
    } else {
        budget
    };
    let moves = match moves(&mut calculator.engine, &mut *solver, position, text_budget) {
        Err(error)
            if game.is_in_notation() && shown["value"] == TOO_LONG && error.is::<Error>() =>
        {
            TOO_LONG.into()
        }
        moves => moves?,
    };
    shown.insert("moves".to_owned(), moves);

    calculator.set_budget(budget / TREE_SHARE);
    let integer = position
        .text
        .parse::<i64>()
        .ok()
        .filter(|_| game.is_in_notation());
    let misere = match (solver.solve(calculator, position, true), integer) {
        (Ok(solution), _) => {
            Fact::built_in(MISERE_OUTCOME, Play::LastMove).find(calculator, &solution)?
        }
        // The tree of an integer is a run of moves for one player, who must make the last.
        (Err(_), Some(1..)) => Found::Word("R"),
        (Err(_), Some(..=-1)) => Found::Word("L"),
        (Err(_), _) => Found::Word("not computed: the tree is too large for the budget"),
    };
    calculator.set_budget(budget);
    shown[MISERE_OUTCOME] = as_json(misere, &mut calculator.engine, budget)?;
    Ok((shown.into(), value))
}

/// Puts null in place of each text that was too long, since a program would take the words for a
/// game. It gives whether there was one.
pub fn null_unprinted(shown: &mut Json) -> bool {
    let inner: Vec<&mut Json> = match shown {
        Json::String(text) if text == TOO_LONG => {
            *shown = Json::Null;
            return true;
        }
        Json::Array(items) => items.iter_mut().collect(),
        Json::Object(facts) => facts.values_mut().collect(),
        _ => Vec::new(),
    };
    let mut has_one = false;
    for json in inner {
        has_one |= null_unprinted(json);
    }
    has_one
}

fn moves(
    engine: &mut Engine,
    solver: &mut dyn AnySolver,
    position: &Position,
    text_budget: u64,
) -> Result<Json> {
    let mut moves = Vec::new();
    for player in Player::BOTH {
        for next in solver.moves(engine, position, player)? {
            let value = solver.value(engine, &next)?;
            moves.push(json!({
                "player": format!("{player:?}"),
                "position": next.text,
                "value": as_json(Found::Game(value), engine, text_budget)?,
                "wins": !engine.outcome(value).wins_moving_first(player.opponent()),
            }));
        }
    }
    Ok(moves.into())
}

fn as_json(found: Found, engine: &mut Engine, text_budget: u64) -> Result<Json> {
    Ok(match found {
        Found::Nothing => Json::Null,
        Found::Flag(flag) => flag.into(),
        Found::Integer(integer) => integer.into(),
        Found::Number(number) => number.to_string().into(),
        Found::Word(word) => word.into(),
        Found::Text(text) => (*text).into(),
        Found::Game(game) => match engine.text_within(game, text_budget) {
            Err(Error::TooLongToPrint) => TOO_LONG.into(),
            text => (*text?).into(),
        },
    })
}
