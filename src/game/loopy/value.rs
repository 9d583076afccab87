//! The value of any game, short or loopy: its two sides.

use super::piece::Piece;
use super::{Loopy, LoopyOutcome, PlayResult, Stopper};
use crate::game::{ByPlayer, Dyadic, Error, Player, Relation, Result, Value};

/// Equal games have equal values. The two sides of a stopper, and so of a short game, are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LoopyValue {
    /// It stands for the game in any sum in which draws count as wins for Left.
    pub onside: Stopper,
    /// The same if they count for Right. It is at most the onside.
    pub offside: Stopper,
}

/// The sides of a game, as far as they were found. Each that is there is proved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sides {
    pub onside: Option<Stopper>,
    pub offside: Option<Stopper>,
}

impl LoopyValue {
    #[inline]
    pub fn as_stopper(self) -> Option<Stopper> {
        (self.onside == self.offside).then_some(self.onside)
    }

    #[inline]
    pub fn as_short(self) -> Option<Value> {
        self.as_stopper()?.as_short()
    }

    /// For what is defined only for short games.
    #[inline]
    pub fn short(self) -> Result<Value> {
        self.as_short().ok_or(Error::NotShort)
    }

    pub fn kind(self) -> &'static str {
        match (self.as_short(), self.as_stopper()) {
            (Some(_), _) => "loop_free",
            (None, Some(_)) => "stopper",
            (None, None) => "sided",
        }
    }
}

impl From<Stopper> for LoopyValue {
    #[inline]
    fn from(g: Stopper) -> LoopyValue {
        LoopyValue {
            onside: g,
            offside: g,
        }
    }
}

impl From<Value> for LoopyValue {
    #[inline]
    fn from(value: Value) -> LoopyValue {
        Stopper::from(value).into()
    }
}

impl Sides {
    pub const UNRESOLVED: &str = "unresolved";

    pub fn of_short(value: Value) -> Sides {
        LoopyValue::from(value).into()
    }

    pub fn value(self) -> Result<LoopyValue> {
        let (onside, offside) = self.onside.zip(self.offside).ok_or(Error::Unresolved)?;
        Ok(LoopyValue { onside, offside })
    }

    pub fn kind(self) -> &'static str {
        self.value().map_or(Sides::UNRESOLVED, LoopyValue::kind)
    }
}

impl From<LoopyValue> for Sides {
    fn from(g: LoopyValue) -> Sides {
        Sides {
            onside: Some(g.onside),
            offside: Some(g.offside),
        }
    }
}

impl Loopy<'_> {
    /// `a & b`: the onside of one game with the offside of another.
    pub fn sided(&mut self, a: LoopyValue, b: LoopyValue) -> Result<LoopyValue> {
        let (onside, offside) = (a.onside, b.offside);
        match self.at_least(onside, offside)? {
            true => Ok(LoopyValue { onside, offside }),
            false => Err(Error::SidesOutOfOrder),
        }
    }

    pub fn negative(&mut self, g: LoopyValue) -> Result<LoopyValue> {
        if let Some(short) = g.as_short() {
            return Ok(self.values.negative(short)?.into());
        }
        Ok(LoopyValue {
            onside: self.negative_stopper(g.offside)?,
            offside: self.negative_stopper(g.onside)?,
        })
    }

    #[inline]
    pub fn add(&mut self, g: LoopyValue, h: LoopyValue) -> Result<LoopyValue> {
        if let Some((g, h)) = g.as_short().zip(h.as_short()) {
            return Ok(self.values.add(g, h)?.into());
        }
        Ok(LoopyValue {
            onside: self.upsum(g.onside, h.onside)?,
            offside: self.downsum(g.offside, h.offside)?,
        })
    }

    /// `g + (−h)`. A loopy game less itself is not 0.
    pub fn subtract(&mut self, g: LoopyValue, h: LoopyValue) -> Result<LoopyValue> {
        let negative = self.negative(h)?;
        self.add(g, negative)
    }

    /// The sum of so many copies of `g`, or of its negative.
    pub fn multiple(&mut self, g: LoopyValue, copies: i64) -> Result<LoopyValue> {
        if let Some(short) = g.as_short() {
            return Ok(self.values.multiple(short, copies)?.into());
        }
        let term = if copies < 0 { self.negative(g)? } else { g };
        let mut sum = Value::ZERO.into();
        for bit in (0..i64::BITS).rev() {
            sum = self.add(sum, sum)?;
            if copies.unsigned_abs() >> bit & 1 == 1 {
                sum = self.add(sum, term)?;
            }
        }
        Ok(sum)
    }

    /// How loopy a stopper is: the onside of it less itself.
    pub fn degree(&mut self, g: LoopyValue) -> Result<LoopyValue> {
        let g = g.as_stopper().ok_or(Error::NotAStopper)?;
        if g.as_short().is_some() {
            return Ok(Value::ZERO.into());
        }
        let negative = self.negative_stopper(g)?;
        Ok(self.upsum(g, negative)?.into())
    }

    #[inline]
    pub fn at_most(&mut self, g: LoopyValue, h: LoopyValue) -> Result<bool> {
        if let Some((g, h)) = g.as_short().zip(h.as_short()) {
            return self.values.at_most(g, h);
        }
        Ok(self.at_least(h.onside, g.onside)? && self.at_least(h.offside, g.offside)?)
    }

    pub fn compare(&mut self, g: LoopyValue, h: LoopyValue) -> Result<Relation> {
        Ok(Relation::new(self.at_most(g, h)?, self.at_most(h, g)?))
    }

    /// Left wins the game if she wins its offside, and Right if he wins its onside.
    pub fn outcome(&self, g: LoopyValue) -> LoopyOutcome {
        let winner = |side: Stopper, starter: Player| match self.reach(side, starter) > Some(0) {
            true => starter,
            false => starter.opponent(),
        };
        LoopyOutcome(ByPlayer::new(|starter| {
            match (winner(g.onside, starter), winner(g.offside, starter)) {
                (on, off) if on == off => PlayResult::Win(on),
                _ => PlayResult::Draw,
            }
        }))
    }

    /// The number that play reaches if `player` starts. `None` if it is infinite.
    pub fn stop(&self, g: Stopper, player: Player) -> Option<Dyadic> {
        let stop = Dyadic::from_ticks(self.reach(g, player)? >> 1).ok()?;
        Some(stop.seen_by(player))
    }

    /// The onside's Left stop and then its Right stop, in a form that only serves for sorting. A
    /// greater game never has a lesser one.
    pub fn stops_for_sorting(&self, g: LoopyValue) -> [Option<i128>; 2] {
        let ticks = |player: Player| self.reach(g.onside, player).map(|reach| reach >> 1);
        [ticks(Player::Left), ticks(Player::Right).map(|it| -it)]
    }

    /// The game `{left | right}`.
    pub fn value_from_options(&mut self, options: ByPlayer<&[LoopyValue]>) -> Result<LoopyValue> {
        let short = |options: &[LoopyValue]| -> Option<Vec<Value>> {
            options.iter().map(|option| option.as_short()).collect()
        };
        if let [Some(left), Some(right)] = options.0.map(short) {
            return Ok(self.values.value_from_options(&left, &right)?.into());
        }
        let (piece, _) = Piece::explore([()], |(), player, moves| {
            moves.exits.extend(options[player]);
            Ok(())
        })?;
        self.sides_of_first(&piece)?.value()
    }

    /// Those of the first node of a piece.
    pub fn sides_of_first(&mut self, piece: &Piece<LoopyValue>) -> Result<Sides> {
        let ByPlayer([onside, negative]) = ByPlayer::try_new(|player| {
            let seen = self.with_draws_for(player, piece)?;
            Ok(self.onsides(&seen)?[0])
        })?;
        let offside = negative.map(|it| self.negative_stopper(it)).transpose()?;
        Ok(Sides { onside, offside })
    }

    /// That of the first node of a piece. It needs no side of that node.
    pub fn outcome_of_first(&mut self, piece: &Piece<LoopyValue>) -> Result<LoopyOutcome> {
        let mut results = ByPlayer([PlayResult::Draw; 2]);
        for player in Player::BOTH {
            let seen = self.with_draws_for(player, piece)?;
            for (starter, seen_as) in [player, player.opponent()].into_iter().zip(Player::BOTH) {
                let survives = self.with_drafts(&seen, None, |own, handles| {
                    own.left_survives(handles.of(0), Stopper::ZERO, seen_as)
                })?;
                if !survives {
                    results[starter] = PlayResult::Win(player.opponent());
                }
            }
        }
        Ok(LoopyOutcome(results))
    }

    /// The piece, or for Right its negative, with the onside of each exit.
    fn with_draws_for(&mut self, favoured: Player, piece: &Piece<LoopyValue>) -> Result<Piece> {
        let (seen, _) = Piece::explore(0..piece.nodes(), |node, player, moves| {
            let mover = player.seen_by(favoured);
            moves.inner.extend(piece.inner.moves(node, mover));
            for exit in piece.exits.moves(node, mover) {
                moves.exits.push(match favoured {
                    Player::Left => exit.onside,
                    Player::Right => self.negative_stopper(exit.offside)?,
                });
            }
            Ok(())
        })?;
        Ok(seen)
    }
}
