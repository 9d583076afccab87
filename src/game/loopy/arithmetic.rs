//! Negatives and sums of stoppers, and the stoppers that have names.

use super::piece::{Piece, PieceMoves};
use super::{Loopy, Stopper};
use crate::game::{ByPlayer, Error, Player, Result};

/// What a node of a sum costs, beside its moves.
const STEPS_FOR_A_PAIR: usize = 4;

#[derive(Clone, Copy, Debug)]
pub enum NamedStopper {
    /// `{pass|}`.
    On,
    /// `{0|pass}`.
    Over,
    /// `{pass|*}`, the sum of all the powers of up.
    Upon,
    /// `{0||0|0,pass}`, which is below every power of up.
    UpToTheOn,
}

impl Loopy<'_> {
    pub fn named(&mut self, name: NamedStopper) -> Result<Stopper> {
        let zero = &[Stopper::ZERO];
        let star = &[self.values.nimber(1)?.into()];
        match name {
            NamedStopper::On => self.stopper([&[], &[]], Some(Player::Left)),
            NamedStopper::Over => self.stopper([zero, &[]], Some(Player::Right)),
            NamedStopper::Upon => self.stopper([&[], star], Some(Player::Left)),
            NamedStopper::UpToTheOn => {
                let reply = self.stopper([zero, zero], Some(Player::Right))?;
                self.stopper([zero, &[reply]], None)
            }
        }
    }

    /// The one with these options, in which one player may also pass.
    fn stopper(&mut self, options: [&[Stopper]; 2], passer: Option<Player>) -> Result<Stopper> {
        let (piece, _) = Piece::explore([()], |(), player, moves| {
            moves.exits.extend(ByPlayer(options)[player]);
            moves.inner.extend((passer == Some(player)).then_some(()));
            Ok(())
        })?;
        self.onsides(&piece)?[0].ok_or(Error::Unresolved)
    }

    pub fn negative_stopper(&mut self, g: Stopper) -> Result<Stopper> {
        if let Some(known) = self.known_negative(g)? {
            return Ok(known);
        }
        let (piece, followers) = Piece::explore([g], |follower, player, moves| {
            for option in self.options(follower, player.opponent())? {
                moves.add(option, self.known_negative(option)?);
            }
            Ok(())
        })?;
        for (&follower, negative) in followers.keys().iter().zip(self.onsides(&piece)?) {
            let negative = negative.ok_or(Error::Unresolved)?;
            self.state.negatives.insert(follower, negative);
            self.state.negatives.insert(negative, follower);
        }
        Ok(self.state.negatives[&g])
    }

    fn known_negative(&mut self, g: Stopper) -> Result<Option<Stopper>> {
        Ok(match g.as_short() {
            Some(value) => Some(self.values.negative(value)?.into()),
            None => self.state.negatives.get(&g).copied(),
        })
    }

    /// The onside of `a + b`.
    pub fn upsum(&mut self, a: Stopper, b: Stopper) -> Result<Stopper> {
        let ordered = |a: Stopper, b: Stopper| (a.min(b), a.max(b));
        if let Some(known) = self.known_upsum(ordered(a, b))? {
            return Ok(known);
        }
        let (piece, pairs) = Piece::explore([ordered(a, b)], |(a, b), player, moves| {
            for (moved, other) in [(a, b), (b, a)] {
                // Beside a game that is no number, nobody gains by moving in a number.
                if moved
                    .as_short()
                    .is_some_and(|it| self.values.as_number(it).is_some())
                {
                    continue;
                }
                let options = self.options(moved, player)?;
                self.values.budget.spend(STEPS_FOR_A_PAIR + options.len())?;
                for option in options {
                    let pair = ordered(option, other);
                    moves.add(pair, self.known_upsum(pair)?);
                }
            }
            Ok(())
        })?;
        let sums = self.onsides(&piece)?;
        for (&pair, &sum) in pairs.keys().iter().zip(&sums) {
            self.state.upsums.extend(sum.map(|sum| (pair, sum)));
        }
        sums[0].ok_or(Error::Unresolved)
    }

    /// The offside of `a + b`.
    pub fn downsum(&mut self, a: Stopper, b: Stopper) -> Result<Stopper> {
        let (a, b) = (self.negative_stopper(a)?, self.negative_stopper(b)?);
        let negative = self.upsum(a, b)?;
        self.negative_stopper(negative)
    }

    fn known_upsum(&mut self, (a, b): (Stopper, Stopper)) -> Result<Option<Stopper>> {
        Ok(match a.as_short().zip(b.as_short()) {
            Some((a, b)) => Some(self.values.add(a, b)?.into()),
            None if a == Stopper::ZERO => Some(b),
            None => self.state.upsums.get(&(a, b)).copied(),
        })
    }
}

impl<Key> PieceMoves<Key> {
    fn add(&mut self, key: Key, known: Option<Stopper>) {
        match known {
            Some(exit) => self.exits.push(exit),
            None => self.inner.push(key),
        }
    }
}
