//! A value of one type as another.

use super::rounding::{divide_rounding, narrowed, power_of_ten, real_power_of_ten};
use super::spelling::{exact_text, read_bool, read_exact, read_integer, read_real, real_text};
use super::{Datum, Kind, big};
use crate::facts::functions::tagged;
use crate::store::Cell;

/// `None` if the new type has no such value.
pub fn cast<'a>(datum: &Datum<'a>, from: Kind, to: Kind) -> Option<Datum<'a>> {
    Some(match (datum, to) {
        (Datum::Null, _) | (_, Kind::Null) => Datum::Null,
        (Datum::Text(_), _) if from == to => datum.clone(),
        (_, Kind::Bool) if from == Kind::Big => return None,
        (Datum::Text(_), _) if from == Kind::Big => {
            cast(&Datum::Text(as_text(datum, from).into()), Kind::Text, to)?
        }
        (_, Kind::Big) => big::held(&as_text(datum, from).parse().ok()?),
        (_, Kind::Text) => Datum::Text(as_text(datum, from).into()),
        (_, Kind::Bool) => Datum::Bool(as_bool(datum)?),
        (_, Kind::Integer { .. }) => Datum::Exact(as_integer(datum, from)?),
        (_, Kind::Decimal { scale, .. }) => Datum::Exact(as_decimal(datum, from, scale)?),
        (_, Kind::Float | Kind::Double) => Datum::Real(as_real(datum, from, to)?),
    })
}

pub fn as_text(datum: &Datum<'_>, kind: Kind) -> String {
    match datum {
        Datum::Null => "NULL".to_owned(),
        Datum::Bool(flag) => flag.to_string(),
        Datum::Exact(exact) => exact_text(*exact, kind),
        Datum::Real(real) => real_text(*real, kind),
        Datum::Text(held) if kind == Kind::Big => big::number(held).to_string(),
        Datum::Text(text) => text.to_string(),
    }
}

fn as_bool(datum: &Datum<'_>) -> Option<bool> {
    match datum {
        Datum::Null => None,
        Datum::Bool(flag) => Some(*flag),
        Datum::Exact(exact) => Some(*exact != 0),
        Datum::Real(real) => Some(*real != 0.0),
        Datum::Text(text) => read_bool(text),
    }
}

/// Half of a double goes to the even neighbour, and half of a decimal away from 0.
fn as_integer(datum: &Datum<'_>, from: Kind) -> Option<i128> {
    match datum {
        Datum::Real(real) => whole_number(real.round_ties_even()),
        Datum::Text(text) => read_integer(text),
        _ => as_decimal(datum, from, 0),
    }
}

fn as_decimal(datum: &Datum<'_>, from: Kind, scale: u32) -> Option<i128> {
    match datum {
        Datum::Null => None,
        Datum::Bool(flag) => Some(i128::from(*flag) * power_of_ten(scale)?),
        Datum::Exact(exact) if scale >= from.scale() => {
            exact.checked_mul(power_of_ten(scale - from.scale())?)
        }
        Datum::Exact(exact) => Some(divide_rounding(*exact, power_of_ten(from.scale() - scale)?)),
        Datum::Real(real) => {
            whole_number(narrowed((real * real_power_of_ten(scale)).round(), from))
        }
        Datum::Text(text) => read_exact(text, scale),
    }
}

fn whole_number(real: f64) -> Option<i128> {
    (real.abs() < i128::MAX as f64).then_some(real as i128)
}

fn as_real(datum: &Datum<'_>, from: Kind, to: Kind) -> Option<f64> {
    match datum {
        Datum::Null => None,
        Datum::Bool(flag) => Some(f64::from(*flag)),
        Datum::Exact(exact) => Some(exact_as_real(*exact, from.scale(), to)),
        Datum::Real(real) => {
            Some(narrowed(*real, to)).filter(|result| result.is_finite() == real.is_finite())
        }
        Datum::Text(text) => read_real(text, to),
    }
}

/// A decimal with more digits than the type can hold is converted in two pieces, before and after
/// its point.
pub fn exact_as_real(exact: i128, scale: u32, to: Kind) -> f64 {
    let real = |exact: i128| narrowed(exact as f64, to);
    if scale == 0 {
        return real(exact);
    }
    let unit = power_of_ten(scale).expect("a scale is at most 38");
    let bits = match to {
        Kind::Float => f32::MANTISSA_DIGITS,
        _ => f64::MANTISSA_DIGITS,
    };
    let (whole, fraction) = if exact.unsigned_abs() <= 1 << bits {
        (0, exact)
    } else {
        (exact / unit, exact % unit)
    };
    narrowed(real(whole) + narrowed(real(fraction) / real(unit), to), to)
}

impl Datum<'_> {
    /// As a function of games takes it, unless it is null.
    pub fn as_argument(&self, kind: Kind) -> Option<String> {
        let sql_type = match kind {
            Kind::Double => "DOUBLE",
            Kind::Float => "FLOAT",
            Kind::Decimal { .. } => "DECIMAL",
            _ => "VARCHAR",
        };
        (!self.is_null()).then(|| tagged(sql_type, &as_text(self, kind)))
    }

    /// A decimal is shown as the double nearest to it.
    pub fn into_cell(self, kind: Kind) -> Cell {
        match self {
            Datum::Null => Cell::Null,
            Datum::Bool(flag) => Cell::Bool(flag),
            Datum::Exact(integer) if kind.is_integer() => Cell::Integer(integer),
            Datum::Exact(digits) => {
                let text = exact_text(digits, kind);
                Cell::Double(text.parse().expect("a decimal reads as a double"))
            }
            Datum::Real(real) => Cell::Double(real),
            Datum::Text(_) => Cell::Text(as_text(&self, kind)),
        }
    }
}
