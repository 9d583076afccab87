//! Values of the shape number + ups + nimber, which are stored directly.

use crate::game::{Dyadic, Error, Result};

/// `number + ups·↑ + *star`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Atom {
    pub number: Dyadic,
    pub ups: i32,
    pub star: u32,
}

impl Atom {
    pub fn number(number: Dyadic) -> Atom {
        Atom {
            number,
            ups: 0,
            star: 0,
        }
    }

    pub fn small(ups: i32, star: u32) -> Atom {
        Atom {
            number: Dyadic::ZERO,
            ups,
            star,
        }
    }

    pub fn is_number(self) -> bool {
        self.ups == 0 && self.star == 0
    }

    pub fn negative(self) -> Atom {
        Atom {
            number: -self.number,
            ups: -self.ups,
            star: self.star,
        }
    }

    pub fn plus(self, other: Atom) -> Result<Atom> {
        let ups = self.ups.checked_add(other.ups).ok_or(Error::Overflow)?;
        Ok(Atom {
            number: self.number.plus(other.number)?,
            ups,
            star: self.star ^ other.star,
        })
    }

    pub fn birthday(self) -> u64 {
        // Each up taken off flips the star's last bit. A chain that would end at 0 ends at
        // ↑* = {0,*|0} instead, which is born a day later.
        let last_star = self.star ^ (self.ups.unsigned_abs() & 1);
        let floor = if self.ups == 0 {
            last_star
        } else {
            last_star.max(1)
        };
        self.number.birthday() + u64::from(self.ups.unsigned_abs()) + u64::from(floor)
    }
}

/// Whether `ups·↑ + *star ≤ 0`.
pub(super) fn small_at_most_zero(ups: i64, star: u32) -> bool {
    match ups {
        0 => star == 0,
        -1 => star != 1,
        _ => ups < 0,
    }
}
