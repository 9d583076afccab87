//! Norton's product, and overheating, from *Winning Ways*. Both go down a canonical form as far as
//! its integers.

use super::{Derived, Options, Value, Values};
use crate::game::{ByPlayer, Dyadic, Player, Result};

impl Values {
    pub fn as_integer(&self, g: Value) -> Option<i64> {
        self.as_number(g).and_then(Dyadic::to_integer)
    }

    /// `g·unit`. It depends on the value of `g` alone if `unit` is positive, or `g` is an integer.
    pub fn norton(&mut self, g: Value, unit: Value) -> Result<Value> {
        if let Some(copies) = self.as_integer(g) {
            return self.multiple(unit, copies);
        }
        self.cached(Derived::NortonProduct(unit), g, |values| {
            // Each is the unit plus one of its incentives: `uᴸ`, or `2u − uᴿ`.
            let mut gains = values.moves(unit, Player::Left)?;
            let twice = values.add(unit, unit)?;
            for option in values.moves(unit, Player::Right)? {
                gains.push(values.subtract(twice, option)?);
            }
            let products =
                values.map_options(g, |values, option, _| values.norton(option, unit))?;
            let mut options = ByPlayer::<Options>::default();
            for player in Player::BOTH {
                for &product in &products[player] {
                    for &gain in &gains {
                        options[player].push(values.favour(product, player, gain)?);
                    }
                }
            }
            values.canonical(options)
        })
    }

    /// `g` overheated from `s` to `t`: each integer `n` in it becomes `n·s`, and each other move
    /// gains `t`.
    pub fn overheat(&mut self, g: Value, s: Value, t: Value) -> Result<Value> {
        if let Some(copies) = self.as_integer(g) {
            return self.multiple(s, copies);
        }
        self.rebuilt(Derived::Overheated(s, t), g, |values, option, player| {
            let heated = values.overheat(option, s, t)?;
            values.favour(heated, player, t)
        })
    }

    /// The sum of some copies of `g`, by doubling.
    fn multiple(&mut self, g: Value, copies: i64) -> Result<Value> {
        if copies == 0 {
            return Ok(Value::ZERO);
        }
        if copies < 0 {
            let negative = self.negative(g)?;
            return self.multiple(negative, -copies);
        }
        let half = self.multiple(g, copies / 2)?;
        let even = self.add(half, half)?;
        match copies % 2 {
            0 => Ok(even),
            _ => self.add(even, g),
        }
    }
}
