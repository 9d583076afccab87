//! Games in notation with names and functions in them, as `eval` and `define` take them.

mod functions;

use super::loopy::LoopyValue;
use super::notation::{Call, Expression, Slot, parse_formula};
use super::{Engine, Error, ParseError, Value};
use functions::NoValue;

#[derive(Clone)]
pub struct Formula {
    text: String,
    /// A call's arguments use only earlier slots.
    slots: Vec<Slot>,
    result: Expression,
}

/// Why a formula has no value.
#[derive(Debug, thiserror::Error)]
pub enum FormulaError {
    /// A function does not take an argument, which it might if the names stood for other games.
    #[error("{0}")]
    UndefinedHere(ParseError),
    /// A function does not take an argument, whatever the names stand for.
    #[error("{0}")]
    Undefined(ParseError),
    #[error(transparent)]
    Limit(#[from] Error),
}

impl Formula {
    /// `names` may be used in either letter case.
    pub fn read(text: &str, names: &[String]) -> Result<Formula, ParseError> {
        let (slots, result) = parse_formula(text, names)?;
        Ok(Formula {
            text: text.to_owned(),
            slots,
            result,
        })
    }

    /// For each use of a name, in order, its place among those that the formula was read with.
    pub fn names_used(&self) -> impl Iterator<Item = usize> {
        self.slots.iter().filter_map(|slot| match slot {
            Slot::Name(place) => Some(*place),
            Slot::Call(_) => None,
        })
    }

    /// `named` has a game for each of [`Formula::names_used`].
    pub fn evaluate(
        &self,
        engine: &mut Engine,
        named: &[LoopyValue],
    ) -> Result<LoopyValue, FormulaError> {
        let mut named = named.iter();
        let mut filled = Vec::new();
        for slot in &self.slots {
            filled.push(match slot {
                Slot::Name(_) => *named.next().expect("each use of a name has a game"),
                Slot::Call(call) => self.apply(engine, call, &filled)?,
            });
        }
        Ok(engine.interpreter(&filled).evaluate(&self.result)?)
    }

    /// Looks for an argument that its function does not take, whatever the names stand for.
    pub fn mistake(&self, engine: &mut Engine) -> Option<ParseError> {
        let mut filled = Vec::new();
        for slot in &self.slots {
            let game = match slot {
                Slot::Name(_) => Value::ZERO.into(),
                Slot::Call(call) => match self.apply(engine, call, &filled) {
                    Ok(game) => game,
                    Err(FormulaError::UndefinedHere(_)) => Value::ZERO.into(),
                    Err(FormulaError::Undefined(mistake)) => return Some(mistake),
                    Err(FormulaError::Limit(_)) => return None,
                },
            };
            filled.push(game);
        }
        None
    }

    fn apply(
        &self,
        engine: &mut Engine,
        call: &Call,
        filled: &[LoopyValue],
    ) -> Result<LoopyValue, FormulaError> {
        let mut games = Vec::new();
        for argument in &call.arguments {
            games.push(engine.interpreter(filled).evaluate(&argument.expression)?);
        }
        let (place, cause, has_names) = match functions::apply(engine, call.function, &games) {
            Ok(game) => return Ok(game),
            Err(NoValue::Limit(error)) => return Err(error.into()),
            Err(NoValue::BadArgument(place, cause)) => {
                (place, cause, call.arguments[place].has_names)
            }
            Err(NoValue::BadBesideOthers(place, cause)) => {
                (place, cause, call.arguments.iter().any(|it| it.has_names))
            }
        };
        let error = ParseError::new(&self.text, call.arguments[place].at, cause);
        Err(match has_names {
            true => FormulaError::UndefinedHere(error),
            false => FormulaError::Undefined(error),
        })
    }
}

/// The one text of an expression's value, short or loopy. This is the fuzzer's way in.
pub fn reprint_game(text: &str, budget: u64) -> anyhow::Result<String> {
    let mut engine = Engine::with_budget(budget);
    let value = Formula::read(text, &[])?.evaluate(&mut engine, &[])?;
    Ok(engine.printer().loopy_text(value)?.to_string())
}
