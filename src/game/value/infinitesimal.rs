//! Measuring infinitesimals, and throwing them away.

use super::{Atom, Derived, Measure, Options, Value, Values};
use crate::game::{ByPlayer, Dyadic, Error, Player, Relation, Result};

impl Values {
    /// Whether both stops of `g` are 0.
    pub fn is_infinitesimal(&self, g: Value) -> bool {
        Player::BOTH.map(|player| self.stop(g, player)) == [Dyadic::ZERO; 2]
    }

    /// Whether, in every position of `g`, both players can move or neither can.
    pub fn is_all_small(&mut self, g: Value) -> Result<bool> {
        if !self.is_infinitesimal(g) || self.as_atom(g).is_some() {
            return Ok(self.is_infinitesimal(g));
        }
        let large = self.measured(Measure::LargeParts, g, |values, option| {
            Ok(u64::from(!values.is_all_small(option)?))
        })?;
        Ok(large == 0)
    }

    /// The largest `m` and the smallest `n` with `m·↑ ≤ g ≤ n·↑`, if `g` is infinitesimal.
    pub fn bracket(&mut self, g: Value) -> Result<Option<(i64, i64)>> {
        if !self.is_infinitesimal(g) {
            return Ok(None);
        }
        let negative = self.negative(g)?;
        Ok(Some((self.ups_within(g)?, -self.ups_within(negative)?)))
    }

    fn ups_within(&mut self, g: Value) -> Result<i64> {
        last_true(|ups| {
            let count = i32::try_from(ups).map_err(|_| Error::Overflow)?;
            let ups = self.atom(Atom::small(count, 0))?;
            self.at_most(ups, g)
        })
    }

    /// The simplest game infinitesimally close to `g`.
    ///
    /// This is Calistrate's construction: heat by `*`, then drop the stars beside numbers.
    pub fn reduced(&mut self, g: Value) -> Result<Value> {
        let stop = self.stop(g, Player::Left);
        if stop == self.stop(g, Player::Right) {
            return self.number(stop);
        }
        self.cached(Derived::Reduced, g, |values| {
            // Reducing the options of a hot game changes it only infinitesimally, and makes it
            // small.
            let options = values.map_options(g, |values, option, _| values.reduced(option))?;
            let close = values.canonical(options)?;
            let star = values.nimber(1)?;
            let heated = values.heat(close, star)?;
            values.unstarred(heated)
        })
    }

    fn unstarred(&mut self, g: Value) -> Result<Value> {
        match self.as_atom(g) {
            Some(Atom {
                number,
                ups: 0,
                star: 0 | 1,
            }) => self.number(number),
            _ => self.rebuilt(Derived::Unstarred, g, |values, option, _| {
                values.unstarred(option)
            }),
        }
    }

    /// The game `w` for which `g` equals `w·↑` beside a remote star, if there is one.
    pub fn atomic_weight(&mut self, g: Value) -> Result<Option<Value>> {
        if !self.is_infinitesimal(g) {
            return Ok(None);
        }
        if self.is_all_small(g)? {
            return self.weight_by_calculus(g).map(Some);
        }
        // Beside a given all-small game, a positive number plays like any large enough multiple of
        // up. So a weight of `g` is also that of the all-small game with such multiples in
        // place of its numbers.
        let many = i32::try_from(4 * self.spread(g)? + 8).map_err(|_| Error::Overflow)?;
        let stand_in = self.numbers_as_ups(g, many)?;
        let weight = self.weight_by_calculus(stand_in)?;
        // That is the only candidate. It is right if ↓☆ < g − w·↑ < ↑☆.
        let up = self.atom(Atom::small(1, 0))?;
        let ups = self.norton(weight, up)?;
        let error = self.subtract(g, ups)?;
        let star = self.remote_star(error)?;
        let low = self.atom(Atom::small(-1, star))?;
        let high = self.atom(Atom::small(1, star))?;
        Ok((self.at_most(low, error)? && self.at_most(error, high)?).then_some(weight))
    }

    /// A bound on the ups in `g`, counting two for each move that leads to them.
    fn spread(&mut self, g: Value) -> Result<u64> {
        match self.as_atom(g) {
            Some(atom) => Ok(atom.ups.unsigned_abs().into()),
            None => self.measured(Measure::Spread, g, |values, option| {
                Ok(values.spread(option)? + 2)
            }),
        }
    }

    fn numbers_as_ups(&mut self, g: Value, many: i32) -> Result<Value> {
        match self.as_atom(g) {
            Some(atom) if atom.number == Dyadic::ZERO => Ok(g),
            Some(atom) if atom.number > Dyadic::ZERO => self.atom(Atom::small(many, 0)),
            Some(_) => self.atom(Atom::small(-many, 0)),
            None => self.rebuilt(Derived::NumbersAsUps(many), g, |values, option, _| {
                values.numbers_as_ups(option, many)
            }),
        }
    }

    /// The atomic weight calculus for all-small games, from *Winning Ways*.
    pub fn weight_by_calculus(&mut self, g: Value) -> Result<Value> {
        if let Some(atom) = self.as_atom(g) {
            return self.number(atom.ups.into());
        }
        self.cached(Derived::Weight, g, |values| {
            let options =
                values.map_options(g, |values, option, _| values.weight_by_calculus(option))?;
            let options = values.less_two_moves(options)?;
            let ordinary = values.canonical(options.clone())?;
            if values.as_integer(ordinary).is_none() {
                return Ok(ordinary);
            }
            let star = values.remote_star(g)?;
            let star = values.nimber(star)?;
            let ahead = match values.compare(g, star)? {
                Relation::Greater => Player::Left,
                Relation::Less => Player::Right,
                _ => return Ok(Value::ZERO),
            };
            let best = values.best_integer(&options, ahead)?;
            values.number(Dyadic::new(best, 0)?.seen_by(ahead))
        })
    }

    /// The least weight that an all-small game can have, if its options have these. It has some.
    ///
    /// Where the calculus asks how the game stands to a remote star, this takes Left to be ahead
    /// only if some move leaves a weight of 2 or more, and Right to be ahead whenever that gives
    /// less than 0.
    pub fn least_weight(&mut self, weights: ByPlayer<Options>) -> Result<Value> {
        let options = self.less_two_moves(weights)?;
        let ordinary = self.canonical(options.clone())?;
        if self.as_integer(ordinary).is_none() {
            return Ok(ordinary);
        }
        let least = -self.best_integer(&options, Player::Right)?;
        let weight = match least {
            1.. => self.best_integer(&options, Player::Left)?,
            _ => least,
        };
        self.number(Dyadic::new(weight, 0)?)
    }

    fn less_two_moves(&mut self, mut weights: ByPlayer<Options>) -> Result<ByPlayer<Options>> {
        let two = self.number(2.into())?;
        for player in Player::BOTH {
            for weight in &mut weights[player] {
                *weight = self.favour(*weight, player.opponent(), two)?;
            }
        }
        Ok(weights)
    }

    /// The best integer for a player that no reply is as good as, as that player counts it.
    fn best_integer(&mut self, options: &ByPlayer<Options>, player: Player) -> Result<i64> {
        last_true(|n| {
            let integer = self.number(Dyadic::new(n, 0)?.seen_by(player))?;
            for &reply in &options[player.opponent()] {
                if self.prefers(player, integer, reply)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    /// The size of a Nim heap larger than any inside `g`.
    fn remote_star(&mut self, g: Value) -> Result<u32> {
        let size = match self.as_atom(g) {
            Some(atom) => u64::from(atom.star) + 2,
            None => self.measured(Measure::RemoteStar, g, |values, option| {
                Ok(values.remote_star(option)?.into())
            })?,
        };
        u32::try_from(size).map_err(|_| Error::Overflow)
    }
}

/// The last integer that passes a test which all small integers pass and all large ones fail.
fn last_true(mut test: impl FnMut(i64) -> Result<bool>) -> Result<i64> {
    let mut low = -1i64;
    let mut high = 1i64;
    while !test(low)? {
        low = low.checked_mul(2).ok_or(Error::Overflow)?;
    }
    while test(high)? {
        high = high.checked_mul(2).ok_or(Error::Overflow)?;
    }
    while low + 1 < high {
        let middle = low.midpoint(high);
        if test(middle)? {
            low = middle
        } else {
            high = middle
        }
    }
    Ok(low)
}
