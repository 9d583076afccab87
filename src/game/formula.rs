//! Games in notation with names and functions in them, as `eval` and `define` take them.

use super::notation::{Call, Expression, Function, Slot, parse_formula};
use super::{Dyadic, Engine, Error, ParseError, Relation, Value};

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
    pub fn evaluate(&self, engine: &mut Engine, named: &[Value]) -> Result<Value, FormulaError> {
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
                Slot::Name(_) => Value::ZERO,
                Slot::Call(call) => match self.apply(engine, call, &filled) {
                    Ok(game) => game,
                    Err(FormulaError::UndefinedHere(_)) => Value::ZERO,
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
        filled: &[Value],
    ) -> Result<Value, FormulaError> {
        let mut games = Vec::new();
        for argument in &call.arguments {
            games.push(engine.interpreter(filled).evaluate(&argument.expression)?);
        }
        let refuse = |place: usize, cause: &str| {
            let argument = &call.arguments[place];
            let error = ParseError::new(&self.text, argument.at, cause);
            // Which units a Norton product takes depends on its game.
            let game_matters = call.function == Function::Norton && call.arguments[0].has_names;
            if argument.has_names || game_matters {
                FormulaError::UndefinedHere(error)
            } else {
                FormulaError::Undefined(error)
            }
        };
        let g = games[0];
        Ok(match call.function {
            Function::Cool => match engine.as_number(games[1]) {
                Some(tax) if tax > Dyadic::from(-1) => engine.cool(g, tax)?,
                _ => return Err(refuse(1, "a game can only be cooled by a number above -1")),
            },
            Function::Heat => engine.heat(g, games[1])?,
            Function::Overheat => engine.values.overheat(g, games[1], games[2])?,
            Function::Norton => {
                if engine.values.as_integer(g).is_none()
                    && engine.compare(games[1], Value::ZERO)? != Relation::Greater
                {
                    return Err(refuse(
                        1,
                        "the unit of a Norton product must be positive, unless g is an integer",
                    ));
                }
                engine.values.norton(g, games[1])?
            }
            Function::Reduced => engine.reduced(g)?,
            Function::AtomicWeight => engine
                .atomic_weight(g)?
                .ok_or_else(|| refuse(0, "this game has no atomic weight"))?,
            Function::Mean => engine.mean(g).and_then(|mean| engine.number(mean))?,
            Function::Temperature => engine
                .temperature(g)
                .and_then(|temperature| engine.number(temperature))?,
        })
    }
}
