//! Whole numbers that describe a canonical form.

use super::number::best;
use super::{Number, Textbook, Tree};
use crate::game::{Error, Player, Result};

impl Textbook {
    /// The height of a tree.
    pub fn birthday(&mut self, g: Tree) -> Result<u64> {
        let find = |book: &mut Textbook| {
            let left = book.of_options(g, Player::Left, Textbook::birthday)?;
            let right = book.of_options(g, Player::Right, Textbook::birthday)?;
            let latest = left.iter().chain(&right).max();
            Ok(latest.map_or(0, |latest| latest + 1))
        };
        self.remember(|book| &mut book.birthdays, g, find)
    }

    /// How many lines of play, with the players moving in any order, end at their first number.
    pub fn stop_count(&mut self, g: Tree) -> Result<u64> {
        if self.as_number(g)?.is_some() {
            return Ok(1);
        }
        let find = |book: &mut Textbook| {
            let left = book.of_options(g, Player::Left, Textbook::stop_count)?;
            let right = book.of_options(g, Player::Right, Textbook::stop_count)?;
            let mut counts = left.into_iter().chain(right);
            counts.try_fold(0, u64::checked_add).ok_or(Error::Overflow)
        };
        self.remember(|book| &mut book.stop_counts, g, find)
    }

    /// The largest `m` and the smallest `n` with `m·↑ ≤ g ≤ n·↑`, if both stops of `g` are 0.
    pub fn bracket(&mut self, g: Tree) -> Result<Option<(i64, i64)>> {
        if self.stop(g, Player::Left)? != Number::ZERO
            || self.stop(g, Player::Right)? != Number::ZERO
        {
            return Ok(None);
        }
        let minus_g = self.negative(g)?;
        let least = self.most_ups_within(g)?;
        Ok(Some((least, -self.most_ups_within(minus_g)?)))
    }

    fn most_ups_within(&mut self, g: Tree) -> Result<i64> {
        let zero = self.zero();
        let star = self.tree([zero], [zero]);
        let up = self.tree([zero], [star]);
        let down = self.negative(up)?;
        let mut count = 0;
        let mut ups = zero;
        while self.at_most(ups, g)? {
            count += 1;
            ups = self.sum(ups, up)?;
        }
        while !self.at_most(ups, g)? {
            count -= 1;
            ups = self.sum(ups, down)?;
        }
        Ok(count)
    }

    /// The number that a canonical form is. Those of numbers are `{|}`, `{x|}`, `{|y}`, and `{x|y}`
    /// with `x < y`.
    pub fn as_number(&mut self, g: Tree) -> Result<Option<Number>> {
        let find = |book: &mut Textbook| {
            let left = book.of_options(g, Player::Left, Textbook::as_number)?;
            let right = book.of_options(g, Player::Right, Textbook::as_number)?;
            Ok(match (&left[..], &right[..]) {
                ([], []) => Some(Number::ZERO),
                (&[Some(x)], []) => Some(x + Number::ONE),
                ([], &[Some(y)]) => Some(y - Number::ONE),
                (&[Some(x)], &[Some(y)]) if x < y => Some(x.halfway_to(y)?),
                _ => None,
            })
        };
        self.remember(|book| &mut book.numbers, g, find)
    }

    /// The first number that best play reaches in a canonical form, when `player` starts.
    pub fn stop(&mut self, g: Tree, player: Player) -> Result<Number> {
        if let Some(number) = self.as_number(g)? {
            return Ok(number);
        }
        let find = |book: &mut Textbook| {
            let stops = book.of_options(g, player, |book, option| {
                book.stop(option, player.opponent())
            })?;
            Ok(best(stops, player))
        };
        self.remember(|book| &mut book.stops, (g, player), find)
    }
}
