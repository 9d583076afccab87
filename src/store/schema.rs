//! Columns. Each is declared once, and the Arrow schema, the manifest and the dictionary follow
//! from that.

use std::borrow::Cow;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Type {
    #[serde(rename = "boolean")]
    Bool,
    #[serde(rename = "integer")]
    Integer,
    #[serde(rename = "number")]
    Double,
    #[serde(rename = "string")]
    Text,
}

impl Type {
    /// The type's name in a Frictionless table schema.
    pub fn name(self) -> &'static str {
        ["boolean", "integer", "number", "string"][self as usize]
    }
}

/// One value of a table or of a query's answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Null,
    Bool(bool),
    Integer(i128),
    Double(f64),
    Text(String),
}

impl Cell {
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Cell::Integer(integer) => Some(integer as f64),
            Cell::Double(double) => Some(double),
            _ => None,
        }
    }

    /// The cell as an integer, if it is exactly one. A double above 2⁵³ may have been rounded, so
    /// it is not.
    pub fn as_integer(&self) -> Option<i128> {
        match *self {
            Cell::Integer(integer) => Some(integer),
            Cell::Double(double)
                if double.fract() == 0.0 && double.abs() <= (1u64 << 53) as f64 =>
            {
                Some(double as i128)
            }
            _ => None,
        }
    }

    /// The cell with every digit of a double. Each binary place of a number needs one decimal place.
    pub fn exact_text(&self) -> String {
        match *self {
            Cell::Double(double) if double.is_finite() => {
                let doublings = std::iter::successors(Some(double), |it| Some(2.0 * it));
                let places = doublings.take_while(|it| it.fract() != 0.0).count();
                format!("{:.places$}", double + 0.0)
            }
            _ => self.to_string(),
        }
    }

    /// Equality in which 2 and 2.0 are the same number.
    pub fn same_as(&self, other: &Cell) -> bool {
        let integer = self.as_integer();
        self == other || integer.is_some() && integer == other.as_integer()
    }
}

/// Whether a double is a fraction with nearly all the 53 bits that it can have, as rounding leaves.
fn looks_rounded(double: f64) -> bool {
    const SPARE_BITS: u32 = 12;
    !double.is_finite() || double.fract() != 0.0 && double.to_bits().trailing_zeros() < SPARE_BITS
}

/// A null is shown as nothing. A double is exact, unless it looks rounded: 0.1 is shown as that.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cell::Null => Ok(()),
            Cell::Bool(flag) => flag.fmt(f),
            Cell::Integer(integer) => integer.fmt(f),
            Cell::Double(double) if looks_rounded(*double) => double.fmt(f),
            Cell::Double(_) => self.exact_text().fmt(f),
            Cell::Text(text) => text.fmt(f),
        }
    }
}

/// What a column's texts stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Holds {
    /// Nothing but themselves.
    Plain,
    /// Games, each in the one spelling of its value.
    Values,
    /// Games as a user wrote them. Two with the same value may be different positions.
    Trees,
    /// Whole numbers of any size, in decimal digits.
    Digits,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    pub name: Cow<'static, str>,
    #[serde(rename = "description")]
    pub meaning: Cow<'static, str>,
    #[serde(rename = "type")]
    pub kind: Type,
    pub holds: Holds,
}

impl Field {
    pub fn new(
        name: impl Into<Cow<'static, str>>,
        meaning: impl Into<Cow<'static, str>>,
        kind: Type,
    ) -> Field {
        Field {
            name: name.into(),
            meaning: meaning.into(),
            kind,
            holds: Holds::Plain,
        }
    }

    pub fn holding(self, holds: Holds) -> Field {
        Field { holds, ..self }
    }
}

/// A cell that many rows may have. Its text stays in one place, and so is stored once in a batch.
#[derive(Clone, PartialEq)]
pub enum SharedCell {
    Null,
    Bool(bool),
    Integer(i64),
    Double(f64),
    Word(&'static str),
    Text(Rc<str>),
    /// A text that the engine holds.
    Game(Arc<str>),
}

impl SharedCell {
    pub(super) fn flag(&self) -> Option<bool> {
        match self {
            &SharedCell::Bool(flag) => Some(flag),
            _ => None,
        }
    }

    pub(super) fn text(&self) -> Option<&str> {
        match self {
            SharedCell::Word(text) => Some(text),
            SharedCell::Text(text) => Some(text),
            SharedCell::Game(text) => Some(text),
            _ => None,
        }
    }
}

impl From<&SharedCell> for Cell {
    fn from(cell: &SharedCell) -> Cell {
        match *cell {
            SharedCell::Bool(flag) => Cell::Bool(flag),
            SharedCell::Integer(integer) => Cell::Integer(integer.into()),
            SharedCell::Double(double) => Cell::Double(double),
            _ => cell.text().map_or(Cell::Null, |it| Cell::Text(it.into())),
        }
    }
}
