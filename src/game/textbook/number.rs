//! The textbook's own numbers.

use std::ops::{Add, Sub};

use crate::game::{Error, Player, Result};

const BINARY_PLACES: u32 = 96;

/// A multiple of 2⁻⁹⁶. No number here is larger than a tree is tall, so a sum of a few cannot
/// overflow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Number(i128);

impl Number {
    pub const ZERO: Number = Number(0);
    pub(super) const ONE: Number = Number(1 << BINARY_PLACES);
    pub(super) const LEAST_POSITIVE: Number = Number(1);

    /// The numerator and the denominator's power of two, in lowest terms.
    pub fn fraction(self) -> (i128, u32) {
        let spare_places = self.0.trailing_zeros().min(BINARY_PLACES);
        (self.0 >> spare_places, BINARY_PLACES - spare_places)
    }

    pub(super) fn one_over_denominator(self) -> Number {
        Number(Number::ONE.0 >> self.fraction().1)
    }

    pub(super) fn halfway_to(self, other: Number) -> Result<Number> {
        let sum = self.0 + other.0;
        if sum % 2 == 0 {
            Ok(Number(sum / 2))
        } else {
            Err(Error::Overflow)
        }
    }
}

impl Add for Number {
    type Output = Number;
    fn add(self, other: Number) -> Number {
        Number(self.0 + other.0)
    }
}

impl Sub for Number {
    type Output = Number;
    fn sub(self, other: Number) -> Number {
        Number(self.0 - other.0)
    }
}

/// The number that a player likes best, of at least one.
pub(super) fn best(numbers: Vec<Number>, player: Player) -> Number {
    let best = match player {
        Player::Left => numbers.into_iter().max(),
        Player::Right => numbers.into_iter().min(),
    };
    best.expect("both players can move in a canonical form that is not a number")
}
