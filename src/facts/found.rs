//! The answers that a fact can have, and the column that each kind makes.

use std::rc::Rc;

use anyhow::Result;

use crate::game::loopy::LoopyValue;
use crate::game::{self, Dyadic, Engine, Error, Value};
use crate::store::{Field, Holds, SharedCell, Type};

/// One fact of one position, still exact.
#[derive(Clone)]
pub enum Found {
    Nothing,
    Flag(bool),
    Integer(i64),
    Number(Dyadic),
    Game(LoopyValue),
    Word(&'static str),
    Text(Rc<str>),
}

impl Found {
    /// A number that no double holds is an error.
    #[inline]
    pub fn into_cell(self, engine: &mut Engine) -> game::Result<SharedCell> {
        Ok(match self {
            Found::Nothing => SharedCell::Null,
            Found::Flag(flag) => SharedCell::Bool(flag),
            Found::Integer(integer) => SharedCell::Integer(integer),
            Found::Number(number) => SharedCell::Double(number.to_f64()?),
            Found::Game(game) => SharedCell::Game(engine.printer().text_for_table(game)?),
            Found::Word(word) => SharedCell::Word(word),
            Found::Text(text) => SharedCell::Text(text),
        })
    }

    /// The game that it is, if it is a game or a number.
    pub fn as_game(&self, engine: &mut Engine) -> game::Result<Option<LoopyValue>> {
        Ok(match *self {
            Found::Integer(integer) => Some(engine.number(Dyadic::new(integer, 0)?)?.into()),
            Found::Number(number) => Some(engine.number(number)?.into()),
            Found::Game(game) => Some(game),
            _ => None,
        })
    }
}

/// A Rust type that a fact can give.
pub trait FactType {
    const KIND: Type;
    const HOLDS: Holds = Holds::Plain;

    fn found(self) -> Result<Found>;

    fn field(name: &'static str, meaning: &'static str) -> Field {
        Field::new(name, meaning, Self::KIND).holding(Self::HOLDS)
    }
}

macro_rules! fact_type {
    ($type:ty, $variant:ident, $kind:ident, $holds:ident) => {
        impl From<$type> for Found {
            fn from(answer: $type) -> Found {
                Found::$variant(answer.into())
            }
        }

        impl FactType for $type {
            const KIND: Type = Type::$kind;
            const HOLDS: Holds = Holds::$holds;

            fn found(self) -> Result<Found> {
                Ok(self.into())
            }
        }
    };
}

fact_type!(bool, Flag, Bool, Plain);
fact_type!(i64, Integer, Integer, Plain);
fact_type!(Dyadic, Number, Double, Plain);
fact_type!(Value, Game, Text, Values);
fact_type!(&'static str, Word, Text, Plain);
fact_type!(Rc<str>, Text, Text, Plain);

impl FactType for u64 {
    const KIND: Type = Type::Integer;

    fn found(self) -> Result<Found> {
        let integer = i64::try_from(self).map_err(|_| Error::Overflow)?;
        Ok(Found::Integer(integer))
    }
}

impl<T: FactType> FactType for Option<T> {
    const KIND: Type = T::KIND;
    const HOLDS: Holds = T::HOLDS;

    fn found(self) -> Result<Found> {
        self.map_or(Ok(Found::Nothing), T::found)
    }
}
