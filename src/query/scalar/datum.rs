//! One value while a query runs.

use std::borrow::Cow;
use std::cmp::Ordering;

#[derive(Clone, Debug)]
pub enum Datum<'a> {
    Null,
    Bool(bool),
    /// An integer, or the digits of a decimal whose [`Kind`] places the point.
    Exact(i128),
    Real(f64),
    Text(Cow<'a, str>),
}

impl Datum<'_> {
    pub fn is_null(&self) -> bool {
        matches!(self, Datum::Null)
    }

    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Datum::Bool(flag) => Some(*flag),
            _ => None,
        }
    }

    pub fn as_exact(&self) -> Option<i128> {
        match self {
            Datum::Exact(exact) => Some(*exact),
            _ => None,
        }
    }

    pub fn as_real(&self) -> Option<f64> {
        match self {
            Datum::Real(real) => Some(*real),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Datum::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn borrowed(&self) -> Datum<'_> {
        match self {
            Datum::Text(text) => Datum::Text(Cow::Borrowed(text)),
            other => other.clone(),
        }
    }

    /// The order of two values of one type, unless either is null. NaN equals itself, and is above
    /// all numbers.
    pub fn compare(&self, other: &Datum<'_>) -> Option<Ordering> {
        match (self, other) {
            (Datum::Bool(a), Datum::Bool(b)) => Some(a.cmp(b)),
            (Datum::Exact(a), Datum::Exact(b)) => Some(a.cmp(b)),
            (Datum::Real(a), Datum::Real(b)) => Some(
                a.partial_cmp(b)
                    .unwrap_or_else(|| a.is_nan().cmp(&b.is_nan())),
            ),
            (Datum::Text(a), Datum::Text(b)) => Some(a.cmp(b)),
            _ => None,
        }
    }
}

/// Equality as in `GROUP BY`: two nulls are equal, and so are two NaNs.
impl PartialEq for Datum<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.compare(other)
            .map_or(self.is_null() && other.is_null(), Ordering::is_eq)
    }
}
