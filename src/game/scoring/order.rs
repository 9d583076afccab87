//! Comparing scoring games modulo a universe.

use super::forms::STEPS_OF_AN_ENTRY;
use super::universe::ScoringUniverse;
use super::{Scoring, ScoringForm};
use crate::game::{ByPlayer, Error, Player, Relation, Result, with_stack_room};

impl Scoring<'_> {
    pub fn is_among(&self, universe: ScoringUniverse, g: ScoringForm) -> bool {
        let summary = self.summary(g);
        match universe {
            ScoringUniverse::Dicot => summary.is_dicot,
            ScoringUniverse::Guaranteed => summary.is_guaranteed,
            ScoringUniverse::Milnor => summary.is_milnor,
        }
    }

    pub fn compare(
        &mut self,
        universe: ScoringUniverse,
        g: ScoringForm,
        h: ScoringForm,
    ) -> Result<Relation> {
        if !self.is_among(universe, g) || !self.is_among(universe, h) {
            return Err(Error::OutsideUniverse);
        }
        let is_at_least = self.is_at_least(universe, g, h)?;
        let is_at_most = self.is_at_least(universe, h, g)?;
        Ok(Relation::new(is_at_most, is_at_least))
    }

    /// The scores that must not fall, by who starts. Among guaranteed games, a context can supply
    /// either player with passes.
    pub(super) fn assured(&self, universe: ScoringUniverse, g: ScoringForm) -> ByPlayer<i64> {
        match universe {
            ScoringUniverse::Guaranteed => self.summary(g).against_passes,
            ScoringUniverse::Dicot | ScoringUniverse::Milnor => self.summary(g).scores,
        }
    }

    /// Both are in the universe.
    pub(super) fn is_at_least(
        &mut self,
        universe: ScoringUniverse,
        g: ScoringForm,
        h: ScoringForm,
    ) -> Result<bool> {
        self.spend(1)?;
        let [of_g, of_h] = [g, h].map(|it| self.assured(universe, it));
        if Player::BOTH.iter().any(|&it| of_g[it] < of_h[it]) {
            return Ok(false);
        } else if g.shape == h.shape {
            return Ok(true);
        } else if universe == ScoringUniverse::Milnor {
            let conjugate = self.conjugate(h)?;
            let difference = self.sum(g, conjugate)?;
            return Ok(self.score(difference, Player::Right) >= 0);
        }
        let key = (universe, g.shape, h.moved(-g.shift));
        if let Some(&known) = self.forms.at_least.get(&key) {
            return Ok(known);
        }
        let holds = with_stack_room(|| {
            Ok(self.unanswered(universe, Player::Left, g, h)?.is_none()
                && self.unanswered(universe, Player::Right, h, g)?.is_none())
        })?;
        self.spend(STEPS_OF_AN_ENTRY)?;
        self.forms.at_least.insert(key, holds);
        Ok(holds)
    }

    /// Whether a player likes `g` at least as much as `h`.
    pub(super) fn is_as_good(
        &mut self,
        universe: ScoringUniverse,
        player: Player,
        g: ScoringForm,
        h: ScoringForm,
    ) -> Result<bool> {
        match player {
            Player::Left => self.is_at_least(universe, g, h),
            Player::Right => self.is_at_least(universe, h, g),
        }
    }

    /// A player's option in `other` that `own` neither matches nor reverses.
    pub(super) fn unanswered(
        &mut self,
        universe: ScoringUniverse,
        player: Player,
        own: ScoringForm,
        other: ScoringForm,
    ) -> Result<Option<ScoringForm>> {
        'options: for &option in self.side(other, player).options() {
            for [preferred, compared] in self.ways_to_answer(player, own, option) {
                if self.is_as_good(universe, player, preferred, compared)? {
                    continue 'options;
                }
            }
            return Ok(Some(option));
        }
        Ok(None)
    }

    /// The pairs of which the player must like one's first at least as much as its second: first
    /// the ways to match the option, and then the ways to reverse it.
    pub(super) fn ways_to_answer(
        &self,
        player: Player,
        own: ScoringForm,
        option: ScoringForm,
    ) -> Vec<[ScoringForm; 2]> {
        let matches = self.side(own, player);
        let replies = self.side(option, player.opponent());
        let matched = matches.options().iter().map(|&it| [it, option]);
        let reversed = replies.options().iter().map(|&reply| [own, reply]);
        matched.chain(reversed).collect()
    }
}
