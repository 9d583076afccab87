//! Linear equations modulo a large prime. A solution is only a proposal, which is checked exactly.

use std::ops::{Mul, Sub};

use num_bigint::BigInt;

use super::writing::Fraction;
use crate::game::Dyadic;

/// Powers of 2 are among the terms, so 2 must have a large order, as it has not modulo 2⁶¹ − 1.
const PRIME: u64 = (1 << 62) - 57;
/// Two fractions whose parts are below this differ modulo the prime.
const LARGEST_PART: i128 = 1 << 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Modular(u64);

impl Modular {
    pub const ZERO: Modular = Modular(0);
    pub const ONE: Modular = Modular(1);
    pub const TWO: Modular = Modular(2);
    const HALF: Modular = Modular(PRIME.div_ceil(2));

    pub fn of(integer: impl Into<i128>) -> Modular {
        Modular(integer.into().rem_euclid(PRIME.into()) as u64)
    }

    pub fn of_large(integer: &BigInt) -> Modular {
        Modular::of(i128::try_from(integer % PRIME).expect("a remainder is below the prime"))
    }

    pub fn of_dyadic(number: Dyadic) -> Modular {
        let (numerator, places) = number.fraction();
        Modular::of(numerator) * Modular::HALF.power(places.into())
    }

    pub fn power_of_two(exponent: i64) -> Modular {
        let base = if exponent < 0 {
            Modular::HALF
        } else {
            Modular::TWO
        };
        base.power(exponent.unsigned_abs())
    }

    pub fn power(self, exponent: u64) -> Modular {
        let mut result = Modular::ONE;
        for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
            result = result * result;
            if exponent >> bit & 1 == 1 {
                result = result * self;
            }
        }
        result
    }

    /// The small fraction that it is, if there is one, by Euclid's algorithm.
    fn as_fraction(self) -> Option<Fraction> {
        let (mut earlier, mut last) = ((i128::from(PRIME), 0i128), (i128::from(self.0), 1i128));
        while last.0 >= LARGEST_PART {
            let quotient = earlier.0 / last.0;
            (earlier, last) = (
                last,
                (earlier.0 - quotient * last.0, earlier.1 - quotient * last.1),
            );
        }
        (last.1.abs() < LARGEST_PART).then(|| Fraction {
            numerator: last.0 * last.1.signum(),
            denominator: last.1.abs(),
        })
    }
}

impl Mul for Modular {
    type Output = Modular;
    fn mul(self, other: Modular) -> Modular {
        Modular((u128::from(self.0) * u128::from(other.0) % u128::from(PRIME)) as u64)
    }
}

impl Sub for Modular {
    type Output = Modular;
    fn sub(self, other: Modular) -> Modular {
        Modular((self.0 + PRIME - other.0) % PRIME)
    }
}

/// Independent rows, each with its first column that is not 0. Later rows are 0 there.
#[derive(Default)]
pub struct Echelon(Vec<(usize, Vec<Modular>)>);

impl Echelon {
    pub fn rank(&self) -> usize {
        self.0.len()
    }

    pub fn has_pivot(&self, column: usize) -> bool {
        self.0.iter().any(|(pivot, _)| *pivot == column)
    }

    /// Adds a row, unless its pivot would be beyond the first `columns`. Gives whether the row is
    /// then in the span.
    pub fn add(&mut self, mut row: Vec<Modular>, columns: usize) -> bool {
        for (pivot, earlier) in &self.0 {
            let times = row[*pivot];
            if times != Modular::ZERO {
                for (cell, &other) in row.iter_mut().zip(earlier) {
                    *cell = *cell * earlier[*pivot] - other * times;
                }
            }
        }
        match row.iter().position(|&cell| cell != Modular::ZERO) {
            Some(pivot) if pivot >= columns => return false,
            Some(pivot) => self.0.push((pivot, row)),
            None => {}
        }
        true
    }

    /// The coefficients by which the earlier columns add up to one that has no pivot, if they are
    /// small fractions. Other columns without a pivot are not used.
    pub fn express(&self, column: usize) -> Option<Vec<Fraction>> {
        let mut solution = vec![Modular::ZERO; column];
        for (pivot, row) in self.0.iter().rev().filter(|(pivot, _)| *pivot < column) {
            let known = solution.iter().zip(row);
            let rest = known.fold(row[column], |rest, (&times, &cell)| rest - times * cell);
            solution[*pivot] = rest * row[*pivot].power(PRIME - 2);
        }
        solution.into_iter().map(Modular::as_fraction).collect()
    }
}
