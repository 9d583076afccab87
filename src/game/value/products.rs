//! Norton's product and overheating, from *Winning Ways*, which go down a canonical form as far as
//! its integers. Conway's product, from *On Numbers and Games*.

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

    /// The product of two canonical forms. Other forms of the same values may have another, unless
    /// both are numbers or both are impartial.
    pub fn conway_product(&mut self, g: Value, h: Value) -> Result<Value> {
        if let Some((first, second)) = self.as_number(g).zip(self.as_number(h)) {
            return self.number(first.times(second)?);
        }
        self.cached(Derived::ConwayProduct(h), g, |values| {
            let mut options = ByPlayer::<Options>::default();
            values.map_options(g, |values, g_option, mover| {
                let first = values.conway_product(g_option, h)?;
                values.map_options(h, |values, h_option, other_mover| {
                    let second = values.conway_product(g, h_option)?;
                    let both = values.conway_product(g_option, h_option)?;
                    let sum = values.add(first, second)?;
                    let player = match mover == other_mover {
                        true => Player::Left,
                        false => Player::Right,
                    };
                    options[player].push(values.subtract(sum, both)?);
                    Ok(h_option)
                })?;
                Ok(g_option)
            })?;
            values.canonical(options)
        })
    }

    /// The sum of some copies of `g`, by doubling.
    pub fn multiple(&mut self, g: Value, copies: i64) -> Result<Value> {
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::game::{ByPlayer, Engine, Form, Player, Result, Value};
    use crate::properties::{seeded, trees};

    /// Conway's definition on trees, with no shortcut for numbers.
    fn plain_product(engine: &mut Engine, g: Form, h: Form) -> Result<Value> {
        let mut options = ByPlayer::<Vec<Value>>::default();
        for (first, second, player) in [
            (Player::Left, Player::Left, Player::Left),
            (Player::Right, Player::Right, Player::Left),
            (Player::Left, Player::Right, Player::Right),
            (Player::Right, Player::Left, Player::Right),
        ] {
            for g_option in engine.form_options(g, first).to_vec() {
                for h_option in engine.form_options(h, second).to_vec() {
                    let one = plain_product(engine, g_option, h)?;
                    let other = plain_product(engine, g, h_option)?;
                    let both = plain_product(engine, g_option, h_option)?;
                    let difference = engine.subtract(one, both)?;
                    options[player].push(engine.add(difference, other)?);
                }
            }
        }
        engine.value_from_options(&options[Player::Left], &options[Player::Right])
    }

    #[test]
    fn a_conway_product_is_that_of_the_canonical_trees() {
        let numbers = (-6..7).prop_map(|quarters| format!("{quarters}/4"));
        let factor = prop_oneof![trees(2), numbers];
        proptest!(seeded(200), |(g in &factor, h in &factor)| {
            let mut engine = Engine::new();
            let [g, h] = [engine.read(&g)?, engine.read(&h)?];
            let [g_tree, h_tree] = [engine.form_of(g)?, engine.form_of(h)?];
            let plain = plain_product(&mut engine, g_tree, h_tree)?;
            prop_assert_eq!(engine.values.conway_product(g, h)?, plain);
        });
    }
}
