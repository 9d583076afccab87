//! The facts about a position that has a value.

use anyhow::Result;
use serde_json::{Map, Value as Json, json};

use crate::facts::{Fact, Found, SEARCHED_OUTCOME};
use crate::game::{Calculator, Engine, Error, Player, Value, is_over_budget};
use crate::registration::Game;
use crate::solve::{AnySolver, Play, Position, Solution, Wanted};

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
/// The misère outcome is a search of its own, so it gets this share of the budget and is left out
/// beyond it.
const MISERE_SHARE: u64 = 5;
/// The options of a value that is too long to print are often as long, so each gets this share.
const LONG_MOVE_SHARE: u64 = 500;
pub const TOO_LONG: &str = "not printed: the text is too long";
pub const NO_VALUE: &str = "not computed";
pub const NOT_FOUND: &str = "not found";
const NO_MISERE_OUTCOME: &str = "not computed: the tree is too large for the budget";

/// Numbers are given as exact text, such as `3/4`.
pub fn explain(
    calculator: &mut Calculator,
    game: &Game,
    position: &Position,
    budget: u64,
) -> Result<(Json, Value)> {
    let mut solver = game.rules.solver();
    let value = solver.value(&mut calculator.engine, position)?;
    let mut shown = heading(game, position);
    for name in FACTS {
        let found = match name {
            MISERE_OUTCOME => Found::Nothing,
            _ => Fact::built_in(name, Play::LastMove).find(calculator, &Solution::from(value))?,
        };
        let fact = as_json(found, &mut calculator.engine, budget)?;
        shown.insert(name.to_owned(), fact);
    }
    let is_long = shown["value"] == TOO_LONG;
    let text_budget = budget / if is_long { LONG_MOVE_SHARE } else { 1 };
    let moves = match moves(&mut calculator.engine, &mut *solver, position, text_budget) {
        Err(error) if game.is_in_notation() && is_long && error.is::<Error>() => TOO_LONG.into(),
        moves => moves?,
    };
    shown.insert("moves".to_owned(), moves);

    let misere_outcome = misere_outcome(calculator, game, position, budget);
    shown[MISERE_OUTCOME] = misere_outcome.unwrap_or(NO_MISERE_OUTCOME).into();
    calculator.set_budget(budget);
    Ok((shown.into(), value))
}

/// Only who wins, for a position whose value is over the budget. It fails if that is too, under
/// both conventions.
pub fn explain_without_value(game: &Game, position: &Position, budget: u64) -> Result<Json> {
    let calculator = &mut Calculator::fast(u64::MAX);
    calculator.set_budget(budget);
    let wanted = Wanted {
        outcome: true,
        ..Wanted::default()
    };
    let searched = game.rules.solver().solve(calculator, position, wanted);
    let mut shown = heading(game, position);
    for name in FACTS.into_iter().chain(["moves"]) {
        shown.insert(name.to_owned(), NO_VALUE.into());
    }
    let misere_outcome = misere_outcome(calculator, game, position, budget);
    shown[MISERE_OUTCOME] = misere_outcome.unwrap_or(NO_MISERE_OUTCOME).into();
    match searched {
        Err(error) if is_over_budget(&error) && misere_outcome.is_some() => {}
        searched => {
            let outcome = SEARCHED_OUTCOME.find(calculator, &searched?)?;
            shown["outcome"] = as_json(outcome, &mut calculator.engine, budget)?;
        }
    }
    Ok(shown.into())
}

pub fn heading(game: &Game, position: &Position) -> Map<String, Json> {
    Map::from_iter([
        ("drawing".to_owned(), game.rules.draw(position).into()),
        ("position".to_owned(), position.text.as_str().into()),
    ])
}

/// Its letter, unless the search is over its share of the budget.
fn misere_outcome(
    calculator: &mut Calculator,
    game: &Game,
    position: &Position,
    budget: u64,
) -> Option<&'static str> {
    calculator.set_budget(budget / MISERE_SHARE);
    let wanted = Wanted {
        misere_outcome: true,
        ..Wanted::default()
    };
    let found = match game.rules.solver().solve(calculator, position, wanted) {
        Ok(Solution::Played(played)) => played.misere_outcome,
        _ => None,
    };
    let integer = position.text.parse::<i64>().ok();
    match (found, integer.filter(|_| game.is_in_notation())) {
        (Some(outcome), _) => Some(outcome.letter()),
        // The tree of an integer is a run of moves for one player, who must make the last.
        (None, Some(1..)) => Some("R"),
        (None, Some(..=-1)) => Some("L"),
        (None, _) => None,
    }
}

/// Puts null in place of what was not printed, computed or found, since a program would take the
/// words for a game. It gives whether a text was too long.
pub fn null_unprinted(shown: &mut Json) -> bool {
    let inner: Vec<&mut Json> = match shown {
        Json::String(text) if [TOO_LONG, NO_VALUE, NOT_FOUND].contains(&text.as_str()) => {
            return shown.take() == TOO_LONG;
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
                "value": as_json(Found::Game(value.into()), engine, text_budget)?,
                "wins": !engine.outcome(value).wins_moving_first(player.opponent()),
            }));
        }
    }
    Ok(moves.into())
}

pub fn as_json(found: Found, engine: &mut Engine, text_budget: u64) -> Result<Json> {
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
