//! Thermographs of canonical forms, by taxing every move and asking about one temperature at a
//! time.

use super::number::best;
use super::{Number, Textbook, Tree};
use crate::game::{Player, Result};

impl Textbook {
    /// The least tax at which neither player gains by moving first. That of a number is minus one
    /// over its denominator.
    pub fn temperature(&mut self, g: Tree) -> Result<Number> {
        if let Some(number) = self.as_number(g)? {
            return Ok(Number::ZERO - number.one_over_denominator());
        }
        let find = |book: &mut Textbook| {
            if !book.is_worth_starting(g, Number::ZERO)? {
                return Ok(Number::ZERO);
            }
            let mut worth_it = Number::ZERO;
            let mut not_worth_it = book.prohibitive_tax(g)?;
            while !book.is_worth_starting(g, not_worth_it - Number::LEAST_POSITIVE)? {
                let middle = worth_it.halfway_to(not_worth_it)?;
                if book.is_worth_starting(g, middle)? {
                    worth_it = middle;
                } else {
                    not_worth_it = middle;
                }
            }
            Ok(not_worth_it)
        };
        self.remember(|book| &mut book.temperatures, g, find)
    }

    /// Where the walls meet.
    pub fn mean(&mut self, g: Tree) -> Result<Number> {
        let temperature = self.temperature(g)?;
        self.wall(g, Player::Left, temperature)
    }

    /// A wall as `(tax, stop)`: at no tax, wherever it turns, and at the temperature.
    pub fn corners(&mut self, g: Tree, player: Player) -> Result<Vec<(Number, Number)>> {
        let temperature = self.temperature(g)?;
        let mut taxes = vec![Number::ZERO];
        if temperature > Number::ZERO {
            let top = self.prohibitive_tax(g)?;
            let stretches = self.straight_stretches(g, player, Number::ZERO, top)?;
            for pair in stretches.windows(2) {
                if pair[0].is_upright != pair[1].is_upright && pair[1].from < temperature {
                    taxes.push(pair[1].from);
                }
            }
            taxes.push(temperature);
        }
        let corner = |tax| Ok((tax, self.wall(g, player, tax)?));
        taxes.into_iter().map(corner).collect()
    }

    /// The stop of `g` when each move is taxed. Above its temperature, a game no longer changes.
    fn wall(&mut self, g: Tree, player: Player, tax: Number) -> Result<Number> {
        if let Some(number) = self.as_number(g)? {
            return Ok(number);
        }
        let tax = tax.min(self.temperature(g)?);
        self.after_best_move(g, player, tax)
    }

    /// The stop if `player` must move, and pay the tax.
    fn after_best_move(&mut self, g: Tree, player: Player, tax: Number) -> Result<Number> {
        let find = |book: &mut Textbook| {
            let stops = book.of_options(g, player, |book, option| {
                book.wall(option, player.opponent(), tax)
            })?;
            Ok(match player {
                Player::Left => best(stops, player) - tax,
                Player::Right => best(stops, player) + tax,
            })
        };
        self.remember(|book| &mut book.walls, (g, player, tax), find)
    }

    fn is_worth_starting(&mut self, g: Tree, tax: Number) -> Result<bool> {
        Ok(self.after_best_move(g, Player::Left, tax)?
            > self.after_best_move(g, Player::Right, tax)?)
    }

    /// A power of two that is at least the temperature.
    fn prohibitive_tax(&mut self, g: Tree) -> Result<Number> {
        let mut tax = Number::ONE;
        while self.is_worth_starting(g, tax)? {
            tax = tax + tax;
        }
        Ok(tax)
    }

    /// Halves a range of taxes until the wall is straight on each part. A wall is everywhere
    /// upright or diagonal.
    fn straight_stretches(
        &mut self,
        g: Tree,
        player: Player,
        from: Number,
        to: Number,
    ) -> Result<Vec<Segment>> {
        let foot = self.wall(g, player, from)?;
        let head = self.wall(g, player, to)?;
        let sideways = foot.max(head) - foot.min(head);
        if sideways == Number::ZERO || sideways == to - from {
            let is_upright = sideways == Number::ZERO;
            return Ok(vec![Segment { from, is_upright }]);
        }
        let middle = from.halfway_to(to)?;
        let mut stretches = self.straight_stretches(g, player, from, middle)?;
        stretches.extend(self.straight_stretches(g, player, middle, to)?);
        Ok(stretches)
    }
}

/// A straight part of a wall.
struct Segment {
    from: Number,
    is_upright: bool,
}
