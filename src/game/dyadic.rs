//! Dyadic rationals in fixed point.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Neg;

use super::{Error, Player, Result};

const POINT: u32 = 62;
const UNIT: i128 = 1 << POINT;
const LIMIT: i128 = UNIT << 63;

/// A fraction whose denominator is a power of two: smaller than 2⁶³, with a denominator of at most
/// 2⁶².
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dyadic(i128);

/// The bits that differ are those around the point. A multiplying hasher needs them at the bottom.
impl Hash for Dyadic {
    fn hash<H: Hasher>(&self, state: &mut H) {
        const USUAL_FRACTION_BITS: u32 = 20;
        state.write_i128(self.0.rotate_right(POINT - USUAL_FRACTION_BITS));
    }
}

impl Dyadic {
    /// Nought.
    pub const ZERO: Dyadic = Dyadic(0);

    /// `numerator / 2^exponent`.
    pub fn new(numerator: i64, exponent: u32) -> Result<Dyadic> {
        Self::wide(numerator.into(), exponent)
    }

    pub(crate) fn wide(numerator: i128, exponent: u32) -> Result<Dyadic> {
        let shift = POINT.checked_sub(exponent).ok_or(Error::Overflow)?;
        Self::from_ticks(numerator.checked_mul(1 << shift).ok_or(Error::Overflow)?)
    }

    pub(crate) fn from_f64(double: f64) -> Result<Dyadic> {
        let ticks = double * (1u64 << POINT) as f64;
        // The cast saturates, which is beyond the limit too.
        if ticks.fract() == 0.0 {
            Self::from_ticks(ticks as i128)
        } else {
            Err(Error::Overflow)
        }
    }

    /// The number as a count of the smallest step, 2⁻⁶².
    pub(crate) fn ticks(self) -> i128 {
        self.0
    }

    pub(crate) fn from_ticks(ticks: i128) -> Result<Dyadic> {
        if -LIMIT < ticks && ticks < LIMIT {
            Ok(Dyadic(ticks))
        } else {
            Err(Error::Overflow)
        }
    }

    /// The number as an integer, if it is one.
    pub fn to_integer(self) -> Option<i64> {
        (self.exponent() == 0).then_some((self.0 >> POINT) as i64)
    }

    /// The double equal to this number, or [`Error::Inexact`].
    pub fn to_f64(self) -> Result<f64> {
        let exact = self.0 as f64 as i128 == self.0;
        if exact {
            Ok(self.approximate())
        } else {
            Err(Error::Inexact)
        }
    }

    /// The nearest double, for drawing.
    pub(crate) fn approximate(self) -> f64 {
        self.0 as f64 / UNIT as f64
    }

    /// The exact sum.
    pub fn plus(self, other: Dyadic) -> Result<Dyadic> {
        Self::from_ticks(self.0 + other.0)
    }

    /// The exact difference.
    pub fn minus(self, other: Dyadic) -> Result<Dyadic> {
        self.plus(-other)
    }

    pub(crate) fn half(self) -> Result<Dyadic> {
        if self.0 & 1 == 0 {
            Ok(Dyadic(self.0 / 2))
        } else {
            Err(Error::Overflow)
        }
    }

    /// The number as `player` sees it: larger is better.
    pub(crate) fn seen_by(self, player: Player) -> Dyadic {
        if player == Player::Left { self } else { -self }
    }

    /// The power of two in the denominator, in lowest terms.
    pub(crate) fn exponent(self) -> u32 {
        POINT.saturating_sub(self.0.trailing_zeros())
    }

    /// One over the denominator.
    pub(crate) fn step(self) -> Dyadic {
        Dyadic(UNIT >> self.exponent())
    }

    pub(crate) fn birthday(self) -> u64 {
        let whole = (self.0.abs() >> POINT) as u64;
        match self.exponent() {
            0 => whole,
            exponent => whole + 1 + u64::from(exponent),
        }
    }

    /// The number born first among those from `low` to `high` ticks, both included.
    pub(crate) fn simplest(low: i128, high: i128) -> Result<Dyadic> {
        if low > high {
            return Err(Error::Overflow);
        }
        if high < 0 {
            return Self::simplest(-high, -low).map(Neg::neg);
        }
        let integer = (low.max(0) + UNIT - 1) & !(UNIT - 1);
        if integer <= high {
            return Self::from_ticks(integer);
        }
        let last_bit = ((low - 1) ^ high).ilog2();
        Self::from_ticks(high >> last_bit << last_bit)
    }
}

impl From<i32> for Dyadic {
    fn from(integer: i32) -> Dyadic {
        Dyadic(i128::from(integer) << POINT)
    }
}

impl Neg for Dyadic {
    type Output = Dyadic;
    fn neg(self) -> Dyadic {
        Dyadic(-self.0)
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numerator = self.0 >> (POINT - self.exponent());
        match self.exponent() {
            0 => write!(f, "{numerator}"),
            exponent => write!(f, "{numerator}/{}", 1u64 << exponent),
        }
    }
}

impl fmt::Debug for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
