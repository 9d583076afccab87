//! The functions of games that SQL has, computed from the texts of their arguments.

mod arguments;
mod ranks;

use anyhow::{Context, Result, bail, ensure};

use super::Fact;
use crate::game::Relation;
use crate::game::notation::relation_to_number;
use crate::solve::Play;
use crate::store::{Cell, Field, Holds, Type};
use arguments::Rounding;

pub use arguments::{BETWEEN_ARGUMENTS, FunctionCaller, tagged};

/// What an operator of SQL asks of two games.
const OPERATORS: [(&str, &[Relation]); 4] = [
    ("<", &[Relation::Less]),
    ("<=", &[Relation::Less, Relation::Equal]),
    (">", &[Relation::Greater]),
    (">=", &[Relation::Greater, Relation::Equal]),
];

/// Users write those whose names start with `game_`. The others stand for SQL's own operations, and
/// have a space in their names.
#[derive(Clone)]
pub enum GameFunction {
    Compare,
    Add,
    Upsum,
    Downsum,
    Cool,
    Fact(&'static Fact),
    /// `game <=`, of two arguments; or `game <= 1/2`, of one.
    Operator(&'static [Relation], Option<String>),
    /// `game text`: the text of the game that equals its argument.
    Text,
    /// `game number`: the number that a game is. `game number or null` does not fail if it is none.
    Number {
        or_null: bool,
    },
    /// `game rank 1`, and so on: the place of a game among all those that this function is given.
    Rank,
}

impl GameFunction {
    pub fn named(name: &str) -> Option<GameFunction> {
        if let Some(name) = name.to_lowercase().strip_prefix("game_") {
            return Some(match name {
                "compare" => GameFunction::Compare,
                "add" => GameFunction::Add,
                "upsum" => GameFunction::Upsum,
                "downsum" => GameFunction::Downsum,
                "cool" => GameFunction::Cool,
                fact => Fact::named(fact, Play::LastMove)
                    .ok()
                    .filter(|it| it.follows_from_value() && it.field.name == fact)
                    .map(GameFunction::Fact)?,
            });
        }
        let words = name.strip_prefix("game ")?;
        let (first, rest) = words.split_once(' ').unzip();
        Some(match first.unwrap_or(words) {
            "text" => GameFunction::Text,
            "number" => GameFunction::Number {
                or_null: rest.is_some(),
            },
            "rank" => GameFunction::Rank,
            symbol => {
                let (_, relations) = OPERATORS.iter().find(|known| known.0 == symbol)?;
                GameFunction::Operator(relations, rest.map(str::to_owned))
            }
        })
    }

    /// The names that users write.
    #[cfg(feature = "python")]
    pub fn public_names() -> Vec<String> {
        let facts = Fact::all().iter().filter(|fact| fact.follows_from_value());
        let names = facts.map(|fact| &*fact.field.name);
        let names = names.chain(["compare", "add", "upsum", "downsum", "cool"]);
        names.map(|name| format!("game_{name}")).collect()
    }

    pub fn arguments(&self) -> usize {
        match self {
            GameFunction::Compare
            | GameFunction::Add
            | GameFunction::Upsum
            | GameFunction::Downsum
            | GameFunction::Cool
            | GameFunction::Operator(_, None) => 2,
            _ => 1,
        }
    }

    /// If so, an argument is the text of a game, and is not [`tagged`].
    pub fn takes_only_games(&self) -> bool {
        matches!(
            self,
            GameFunction::Operator(_, Some(_)) | GameFunction::Number { .. } | GameFunction::Rank
        )
    }

    /// The column that its results would make.
    pub fn result(&self) -> Field {
        let field = |kind: Type| Field::new("result", "", kind);
        match self {
            GameFunction::Fact(fact) => field(fact.field.kind).holding(fact.field.holds),
            GameFunction::Add
            | GameFunction::Upsum
            | GameFunction::Downsum
            | GameFunction::Cool
            | GameFunction::Text => field(Type::Text).holding(Holds::Values),
            GameFunction::Compare => field(Type::Text),
            GameFunction::Operator(..) => field(Type::Bool),
            GameFunction::Number { .. } => field(Type::Double),
            GameFunction::Rank => field(Type::Integer),
        }
    }
}

impl FunctionCaller {
    /// As [`Self::call`], for the text of a value that a table holds. That need not be read in full to
    /// be compared with a number.
    pub fn call_on_stored(&mut self, function: &GameFunction, text: &str) -> Result<Cell> {
        if let GameFunction::Operator(relations, Some(constant)) = function
            && let constant = self.read(constant)?
            && let Some(number) = self.as_number(constant)
            && let Some(relation) = relation_to_number(text, number)
        {
            return Ok(Cell::Bool(relations.contains(&relation)));
        }
        self.call(function, text)
    }

    /// `key` is the arguments, joined by [`BETWEEN_ARGUMENTS`]. Ranks come from [`Self::ranks`].
    pub fn call(&mut self, function: &GameFunction, key: &str) -> Result<Cell> {
        let rounding = match function {
            GameFunction::Operator(..) | GameFunction::Text => Rounding::Allowed,
            _ => Rounding::Refused,
        };
        let mut texts = Vec::from_iter(key.splitn(function.arguments(), BETWEEN_ARGUMENTS));
        if let GameFunction::Operator(_, Some(constant)) = function {
            texts.push(constant);
        }
        let games = texts.into_iter().map(|text| self.argument(text, rounding));
        let Some(games) = games.collect::<Result<Option<Vec<_>>>>()? else {
            return Ok(Cell::Null);
        };
        let last_number = games.last().and_then(|&game| self.as_number(game));
        let calculator = &mut self.calculator;
        calculator.set_budget(self.budget);
        let mut loopy = calculator.engine.loopy();
        let game = match (function, &games[..]) {
            (GameFunction::Compare, &[g, h]) => {
                return Ok(Cell::Text(loopy.compare(g, h)?.symbol().into()));
            }
            (GameFunction::Operator(relations, _), &[g, h]) => {
                return Ok(Cell::Bool(relations.contains(&loopy.compare(g, h)?)));
            }
            (GameFunction::Fact(fact), &[g]) => {
                let found = fact.find_of_value(calculator, g)?;
                return Ok(Cell::from(&found.into_cell(&mut calculator.engine)?));
            }
            (&GameFunction::Number { or_null }, &[_]) => {
                let number = last_number.map(|it| it.to_f64()).transpose()?;
                ensure!(
                    number.is_some() || or_null,
                    "the game {} is no number, so it cannot be cast to one; TRY_CAST gives NULL for it",
                    arguments::shown(key)
                );
                return Ok(number.map_or(Cell::Null, Cell::Double));
            }
            (GameFunction::Add, &[g, h]) => loopy.add(g, h)?,
            (GameFunction::Upsum, &[g, h]) => loopy.upsum(g.onside, h.onside)?.into(),
            (GameFunction::Downsum, &[g, h]) => loopy.downsum(g.offside, h.offside)?.into(),
            (GameFunction::Cool, &[g, _]) => {
                let tax = last_number.context("a game can be cooled only by a number")?;
                calculator.engine.cool(g.short()?, tax)?.into()
            }
            (GameFunction::Text, &[g]) => g,
            _ => bail!("a function of games has the wrong arguments: {key}"),
        };
        let text = calculator.engine.printer().text_for_table(game)?;
        Ok(Cell::Text(text.to_string()))
    }
}
