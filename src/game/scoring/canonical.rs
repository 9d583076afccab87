//! The simplest form of a dicot or guaranteed game. Equal games have the same one.

use super::{Scoring, ScoringForm, ScoringUniverse, Side};
use crate::game::{ByPlayer, Player, Result, with_stack_room};

impl Scoring<'_> {
    /// `g` is in the universe, which is not Milnor's.
    pub fn canonical(&mut self, universe: ScoringUniverse, g: ScoringForm) -> Result<ScoringForm> {
        self.spend(1)?;
        if let Some(&known) = self.forms.canonical.get(&(universe, g.shape)) {
            return self.with_points(known, g.shift);
        }
        let canonical = with_stack_room(|| self.simplest(universe, g.unshifted()))?;
        self.forms.canonical.insert((universe, g.shape), canonical);
        self.with_points(canonical, g.shift)
    }

    fn simplest(&mut self, universe: ScoringUniverse, g: ScoringForm) -> Result<ScoringForm> {
        let sides = ByPlayer::try_new(|player| match self.side(g, player) {
            Side::Options(options) => {
                let reduce = |option| self.canonical(universe, option);
                let options: Result<_> = options.into_iter().map(reduce).collect();
                options.map(Side::Options)
            }
            atom => Ok(atom),
        })?;
        let mut form = self.form(sides)?;
        let number = self.number(self.score(form, Player::Left))?;
        if self.is_equal(universe, form, number)? {
            return Ok(number);
        }
        loop {
            let before = form;
            for player in Player::BOTH {
                form = self.without_dominated(universe, form, player)?;
                form = self.with_one_reversed(universe, form, player)?;
            }
            if form == before {
                return Ok(form);
            }
        }
    }

    fn is_equal(
        &mut self,
        universe: ScoringUniverse,
        g: ScoringForm,
        h: ScoringForm,
    ) -> Result<bool> {
        Ok(self.is_at_least(universe, g, h)? && self.is_at_least(universe, h, g)?)
    }

    fn with_side(&mut self, g: ScoringForm, player: Player, side: Side) -> Result<ScoringForm> {
        let mut sides = ByPlayer::new(|player| self.side(g, player));
        sides[player] = side;
        self.form(sides)
    }

    /// Its options are canonical, so no two are equal.
    fn without_dominated(
        &mut self,
        universe: ScoringUniverse,
        g: ScoringForm,
        player: Player,
    ) -> Result<ScoringForm> {
        let Side::Options(options) = self.side(g, player) else {
            return Ok(g);
        };
        let mut kept = Vec::new();
        'options: for &option in &options {
            for &other in options.iter().filter(|&&other| other != option) {
                if self.is_as_good(universe, player, other, option)? {
                    continue 'options;
                }
            }
            kept.push(option);
        }
        self.with_side(g, player, Side::Options(kept))
    }

    /// Simplifies the first reversible option that can be.
    fn with_one_reversed(
        &mut self,
        universe: ScoringUniverse,
        g: ScoringForm,
        player: Player,
    ) -> Result<ScoringForm> {
        let side = self.side(g, player);
        for &option in side.options() {
            let others = Vec::from_iter(side.options().iter().copied().filter(|&it| it != option));
            for &reply in self.side(option, player.opponent()).options() {
                if !self.is_as_good(universe, player, g, reply)? {
                    continue;
                }
                let simpler = match self.side(reply, player) {
                    Side::Options(further) => {
                        self.with_side(g, player, Side::Options([&others[..], &further].concat()))?
                    }
                    Side::Atom(score) => self.past_an_atom(universe, g, player, &others, score)?,
                };
                if simpler != g {
                    return Ok(simpler);
                }
            }
        }
        Ok(g)
    }

    /// For an option that is reversed to a game in which the player has no move, and this score.
    /// It is dropped if it can be. Otherwise the simplest option that does its work stands for it.
    fn past_an_atom(
        &mut self,
        universe: ScoringUniverse,
        g: ScoringForm,
        player: Player,
        others: &[ScoringForm],
        score: i64,
    ) -> Result<ScoringForm> {
        let without = match others {
            [] => Side::Atom(score),
            _ => Side::Options(others.to_vec()),
        };
        let without = self.with_side(g, player, without)?;
        if self.is_among(universe, without) && self.is_equal(universe, without, g)? {
            return Ok(without);
        }
        let stand_in = if universe == ScoringUniverse::Dicot {
            let number = self.number(score)?;
            self.form(ByPlayer::new(|_| Side::Options(vec![number])))?
        } else {
            let mut moves = 0;
            loop {
                let waiting = self.with_waiting_moves(score, player.opponent(), moves)?;
                moves += 1;
                if self.is_as_good(universe, player, g, waiting)? {
                    break self.with_waiting_moves(score, player.opponent(), moves)?;
                }
            }
        };
        self.with_side(g, player, Side::Options([others, &[stand_in]].concat()))
    }
}
