//! Arithmetic, and the functions of numbers.

use anyhow::{Context, Result, bail, ensure};

use super::rounding::{divide_rounding, narrowed, power_of_ten, real_power_of_ten};
use super::{Datum, Kind, big};

const OVERFLOW: &str = "overflow: a number in the query does not fit in 128 bits";
const BY_ZERO: &str = "division by zero in // or %; write NULLIF(divisor, 0) to get NULL there";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// `//`, which truncates only if both sides are integers.
    Quotient,
    Remainder,
}

impl Arithmetic {
    /// Decimals that are added, subtracted or divided have one scale already. Counts are only added
    /// and subtracted.
    pub fn apply(self, left: &Datum<'_>, right: &Datum<'_>, kind: Kind) -> Result<Datum<'static>> {
        Ok(match (left, right) {
            (&Datum::Exact(a), &Datum::Exact(b)) => Datum::Exact(self.of_exact(a, b)?),
            (&Datum::Real(a), &Datum::Real(b)) => Datum::Real(narrowed(self.of_real(a, b)?, kind)),
            (Datum::Text(a), Datum::Text(b)) if self == Arithmetic::Add => {
                big::held(&(big::number(a) + big::number(b)))
            }
            (Datum::Text(a), Datum::Text(b)) => big::held(&(big::number(a) - big::number(b))),
            _ => Datum::Null,
        })
    }

    fn of_exact(self, a: i128, b: i128) -> Result<i128> {
        let result = match self {
            Arithmetic::Add => a.checked_add(b),
            Arithmetic::Subtract => a.checked_sub(b),
            Arithmetic::Multiply => a.checked_mul(b),
            _ if b == 0 => bail!(BY_ZERO),
            Arithmetic::Divide | Arithmetic::Quotient => a.checked_div(b),
            Arithmetic::Remainder => a.checked_rem(b),
        };
        result.context(OVERFLOW)
    }

    fn of_real(self, a: f64, b: f64) -> Result<f64> {
        ensure!(self != Arithmetic::Quotient || b != 0.0, BY_ZERO);
        Ok(match self {
            Arithmetic::Add => a + b,
            Arithmetic::Subtract => a - b,
            Arithmetic::Multiply => a * b,
            Arithmetic::Divide | Arithmetic::Quotient => a / b,
            Arithmetic::Remainder => a % b,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberFunction {
    Negative,
    Abs,
    Sign,
    Floor,
    Ceil,
    /// Its second argument is the number of digits to keep after the point.
    Round,
    Sqrt,
    Exp,
    Ln,
    Log2,
    Log10,
    Power,
}

impl NumberFunction {
    /// `kind` is the type of `number`. A function of one argument ignores `second`.
    pub fn apply(
        self,
        number: &Datum<'_>,
        second: &Datum<'_>,
        kind: Kind,
    ) -> Result<Datum<'static>> {
        Ok(match *number {
            _ if second.is_null() => Datum::Null,
            Datum::Exact(exact) => Datum::Exact(
                self.of_exact(exact, second, kind.scale())
                    .context(OVERFLOW)?,
            ),
            Datum::Real(real) if self == NumberFunction::Sign => {
                Datum::Exact(i128::from(real > 0.0) - i128::from(real < 0.0))
            }
            Datum::Real(real) => Datum::Real(narrowed(self.of_real(real, second), kind)),
            _ => Datum::Null,
        })
    }

    fn of_exact(self, exact: i128, second: &Datum<'_>, scale: u32) -> Option<i128> {
        match self {
            NumberFunction::Negative => exact.checked_neg(),
            NumberFunction::Abs => exact.checked_abs(),
            NumberFunction::Sign => Some(exact.signum()),
            NumberFunction::Floor => Some(exact.div_euclid(power_of_ten(scale)?)),
            NumberFunction::Ceil => Some(-exact.checked_neg()?.div_euclid(power_of_ten(scale)?)),
            NumberFunction::Round => round_exact(exact, scale, second.as_exact()?),
            _ => unreachable!("{self:?} is given a double"),
        }
    }

    fn of_real(self, real: f64, second: &Datum<'_>) -> f64 {
        match self {
            NumberFunction::Negative => -real,
            NumberFunction::Abs => real.abs(),
            NumberFunction::Sign => unreachable!("a sign is an integer"),
            NumberFunction::Floor => real.floor(),
            NumberFunction::Ceil => real.ceil(),
            NumberFunction::Round => round_real(real, second.as_exact().unwrap_or(0)),
            NumberFunction::Sqrt => real.sqrt(),
            NumberFunction::Exp => real.exp(),
            NumberFunction::Ln => real.ln(),
            NumberFunction::Log2 => real.log2(),
            NumberFunction::Log10 => real.log10(),
            NumberFunction::Power => real.powf(second.as_real().unwrap_or(f64::NAN)),
        }
    }
}

/// The result has `places` digits after the point, or `scale` if that is fewer, or none if `places`
/// is negative.
fn round_exact(exact: i128, scale: u32, places: i128) -> Option<i128> {
    if places >= i128::from(scale) {
        return Some(exact);
    }
    let dropped = u32::try_from(i128::from(scale).saturating_sub(places)).unwrap_or(u32::MAX);
    let Some(unit) = power_of_ten(dropped) else {
        return Some(0);
    };
    divide_rounding(exact, unit).checked_mul(power_of_ten(dropped.saturating_sub(scale))?)
}

fn round_real(real: f64, places: i128) -> f64 {
    let power = real_power_of_ten(u32::try_from(places.unsigned_abs()).unwrap_or(u32::MAX));
    if places < 0 {
        let rounded = (real / power).round() * power;
        return if rounded.is_finite() { rounded } else { 0.0 };
    }
    let scaled = real * power;
    // A product that looks like a half may have been rounded up to it, as 2.675 × 100 is.
    let lost = real.mul_add(power, -scaled);
    let is_below_half = scaled.fract().abs() == 0.5 && lost * scaled.signum() < 0.0;
    let rounded = if is_below_half {
        scaled.trunc()
    } else {
        scaled.round()
    } / power;
    if rounded.is_finite() { rounded } else { real }
}
