//! Dyadic rationals in fixed point.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Neg;

use super::{Error, Player, Result};

/// The binary places of a number below 2³⁰, and of a larger one.
const FINE: u32 = 94;
const COARSE: u32 = 62;
/// The ticks of 2³⁰.
const FIRST_LARGE: i128 = 1 << (FINE + 30);
/// The ticks of a large number exceed its count of coarse steps by this.
const OFFSET: i128 = FIRST_LARGE - (1 << (COARSE + 30));
const LIMIT: i128 = OFFSET + (1 << (COARSE + 63));

/// A fraction whose denominator is a power of two. It is smaller than 2⁶³. Its denominator is at
/// most 2⁹⁴ if it is smaller than 2³⁰, and otherwise at most 2⁶².
///
/// It is held as its *ticks*: its place among all such numbers, counted from 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dyadic(i128);

/// The bits that differ are those around the point. A multiplying hasher needs them at the bottom.
impl Hash for Dyadic {
    fn hash<H: Hasher>(&self, state: &mut H) {
        const USUAL_FRACTION_BITS: u32 = 20;
        state.write_i128(self.0.rotate_right(FINE - USUAL_FRACTION_BITS));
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
        let spare = numerator.trailing_zeros().min(exponent).min(127);
        let steps = |places: u32| {
            let shift = places.checked_sub(exponent - spare)?;
            (numerator >> spare).checked_mul(1 << shift)
        };
        let small = steps(FINE).filter(|ticks| ticks.unsigned_abs() < FIRST_LARGE as u128);
        let large = || steps(COARSE)?.checked_add(numerator.signum() * OFFSET);
        Self::from_ticks(small.or_else(large).ok_or(Error::Overflow)?)
    }

    pub(crate) fn from_f64(double: f64) -> Result<Dyadic> {
        let steps = |places: u32| double * (1u128 << places) as f64;
        let places = (0..=FINE).find(|&places| steps(places).fract() == 0.0);
        let places = places.ok_or(Error::Overflow)?;
        // The cast saturates, which is beyond the limit too.
        Self::wide(steps(places) as i128, places)
    }

    fn is_small(self) -> bool {
        -FIRST_LARGE < self.0 && self.0 < FIRST_LARGE
    }

    /// The number as a count of steps, and the binary place of one step.
    fn steps(self) -> (i128, u32) {
        match self.is_small() {
            true => (self.0, FINE),
            false => (self.0 - self.0.signum() * OFFSET, COARSE),
        }
    }

    /// The numerator and the denominator's power of two, in lowest terms.
    pub(crate) fn fraction(self) -> (i128, u32) {
        let (steps, places) = self.steps();
        let spare = steps.trailing_zeros().min(places);
        (steps >> spare, places - spare)
    }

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
        let (numerator, exponent) = self.fraction();
        (exponent == 0).then_some(numerator as i64)
    }

    /// The double equal to this number, or [`Error::Inexact`].
    pub fn to_f64(self) -> Result<f64> {
        let (steps, _) = self.steps();
        if steps as f64 as i128 == steps {
            Ok(self.approximate())
        } else {
            Err(Error::Inexact)
        }
    }

    /// The nearest double, for drawing.
    pub(crate) fn approximate(self) -> f64 {
        let (steps, places) = self.steps();
        steps as f64 / (1u128 << places) as f64
    }

    /// The exact sum.
    pub fn plus(self, other: Dyadic) -> Result<Dyadic> {
        let sum = Dyadic(self.0 + other.0);
        match self.is_small() && other.is_small() && sum.is_small() {
            true => Ok(sum),
            false => self.plus_large(other),
        }
    }

    #[cold]
    fn plus_large(self, other: Dyadic) -> Result<Dyadic> {
        let exponent = self.exponent().max(other.exponent());
        let numerator = |(top, own): (i128, u32)| top.checked_mul(1 << (exponent - own));
        let sum = numerator(self.fraction()).zip(numerator(other.fraction()));
        let sum = sum.and_then(|(a, b)| a.checked_add(b));
        Self::wide(sum.ok_or(Error::Overflow)?, exponent)
    }

    /// The exact difference.
    pub fn minus(self, other: Dyadic) -> Result<Dyadic> {
        self.plus(-other)
    }

    pub(crate) fn times(self, other: Dyadic) -> Result<Dyadic> {
        let ((first, places), (second, other_places)) = (self.fraction(), other.fraction());
        // An even integer cancels some of the other's places, and the product may fit only then.
        let (twos, other_twos) = (first.trailing_zeros(), second.trailing_zeros());
        let (twos, other_twos) = (twos.min(other_places), other_twos.min(places));
        let product = (first >> twos).checked_mul(second >> other_twos);
        let exponent = places + other_places - twos - other_twos;
        Self::wide(product.ok_or(Error::Overflow)?, exponent)
    }

    pub(crate) fn floor(self) -> Result<Dyadic> {
        let (numerator, exponent) = self.fraction();
        Self::wide(numerator >> exponent, 0)
    }

    pub(crate) fn half(self) -> Result<Dyadic> {
        let (steps, places) = self.steps();
        Self::wide(steps, places + 1)
    }

    /// The number as `player` sees it: larger is better.
    pub(crate) fn seen_by(self, player: Player) -> Dyadic {
        if player == Player::Left { self } else { -self }
    }

    /// The power of two in the denominator, in lowest terms.
    pub(crate) fn exponent(self) -> u32 {
        self.fraction().1
    }

    /// One over the denominator.
    pub(crate) fn step(self) -> Dyadic {
        Dyadic(1 << (FINE - self.exponent()))
    }

    pub(crate) fn birthday(self) -> u64 {
        let (numerator, exponent) = self.fraction();
        let whole = (numerator.abs() >> exponent) as u64;
        match exponent {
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
        let unit: i128 = 1 << if low < FIRST_LARGE { FINE } else { COARSE };
        let integer = (low.max(0) + unit - 1) & !(unit - 1);
        if integer <= high {
            return Self::from_ticks(integer);
        }
        let last_bit = ((low - 1) ^ high).ilog2();
        Self::from_ticks(high >> last_bit << last_bit)
    }
}

impl From<i32> for Dyadic {
    fn from(integer: i32) -> Dyadic {
        Dyadic::wide(integer.into(), 0).expect("it is below the limit")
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
        match self.fraction() {
            (numerator, 0) => write!(f, "{numerator}"),
            (numerator, exponent) => write!(f, "{numerator}/{}", 1u128 << exponent),
        }
    }
}

impl fmt::Debug for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
