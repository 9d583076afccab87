//! The order of stoppers: `a ≥ b` if Left, moving second in `a − b`, never runs out of moves.
//!
//! Left is taken to survive each turn of that game until it is shown that she does not. A turn that
//! rested on one which has fallen is then played again. So only the turns that matter are visited.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::piece::Piece;
use super::store::{Handles, Reaches};
use super::turn::{DifferenceTurn, Fate, TurnAttempt};
use super::{Loopy, Stopper};
use crate::game::value::NO_MOVE;
use crate::game::{Player, Result, with_stack_room};

/// A turn holds its entry, its attempt and a level of the recursion. Those of drafts are soon
/// forgotten, so they pay for this only when they are more than ever before.
const STEPS_TO_KEEP_A_TURN: usize = 8;

impl Loopy<'_> {
    /// If `a` is a draft that is no stopper, this says whether its onside is at least `b`.
    pub(super) fn at_least(&mut self, a: Stopper, b: Stopper) -> Result<bool> {
        self.left_survives(a, b, Player::Right)
    }

    /// Whether `player` likes `better` at least as much as `worse`.
    pub(super) fn prefers(
        &mut self,
        player: Player,
        better: Stopper,
        worse: Stopper,
    ) -> Result<bool> {
        match player {
            Player::Left => self.at_least(better, worse),
            Player::Right => self.at_least(worse, better),
        }
    }

    /// Whether Left can keep from losing `a − b`, in which `mover` starts.
    pub(super) fn left_survives(&mut self, a: Stopper, b: Stopper, mover: Player) -> Result<bool> {
        let survives = self.survives(DifferenceTurn { a, b, mover }, None);
        while let Some(attempt) = self.state.survival.attempts.pop() {
            let fates = self.fates(attempt.turn);
            match survives {
                _ if attempt.has_fallen => None,
                Ok(_) => fates.insert(attempt.turn, Fate::Survives(true)),
                Err(_) => fates.remove(&attempt.turn),
            };
        }
        survives
    }

    /// Does a task in which the nodes of a piece can be compared. It must store no stopper.
    pub(super) fn with_drafts<T>(
        &mut self,
        piece: &Piece,
        reaches: Option<Reaches>,
        task: impl FnOnce(&mut Self, Handles) -> Result<T>,
    ) -> Result<T> {
        let handles = self.state.store.add_drafts(piece, reaches)?;
        let result = task(self, handles);
        self.state.store.drop_drafts();
        self.state.survival.of_drafts = FxHashMap::default();
        result
    }

    #[inline]
    fn fates(&mut self, turn: DifferenceTurn) -> &mut FxHashMap<DifferenceTurn, Fate> {
        match self.state.store.is_draft(turn.a.max(turn.b)) {
            true => &mut self.state.survival.of_drafts,
            false => &mut self.state.survival.of_stored,
        }
    }

    /// As far as is known so far. The attempt `asker` is played again if that changes.
    fn survives(&mut self, turn: DifferenceTurn, asker: Option<u32>) -> Result<bool> {
        let place = match self.fate(turn)? {
            Some(Fate::Survives(known)) => return Ok(known),
            Some(Fate::Assumed(place)) => place,
            None => {
                self.pay_for(turn)?;
                let place = self.state.survival.attempts.len() as u32;
                self.fates(turn).insert(turn, Fate::Assumed(place));
                self.state.survival.attempts.push(TurnAttempt {
                    turn,
                    has_fallen: false,
                    tried: 0,
                    resting: SmallVec::new(),
                });
                with_stack_room(|| self.play_on(place))?;
                place
            }
        };
        let attempt = self.attempt(place);
        attempt.resting.extend(asker);
        Ok(!attempt.has_fallen)
    }

    fn pay_for(&mut self, turn: DifferenceTurn) -> Result<()> {
        let is_of_drafts = self.state.store.is_draft(turn.a.max(turn.b));
        let survival = &mut self.state.survival;
        if is_of_drafts && survival.of_drafts.len() < survival.most_of_drafts {
            return self.values.budget.spend(1);
        }
        self.values.budget.spend(STEPS_TO_KEEP_A_TURN)?;
        survival.most_of_drafts += usize::from(is_of_drafts);
        Ok(())
    }

    #[inline]
    fn fate(&mut self, turn: DifferenceTurn) -> Result<Option<Fate>> {
        let DifferenceTurn { a, b, mover } = turn;
        let at_a_glance = match (a.as_short().zip(b.as_short()), mover) {
            (Some((a, b)), Player::Right) => Some(self.values.at_most(b, a)?),
            (Some((a, b)), Player::Left) => Some(!self.values.at_most(a, b)?),
            // Only `on` is above every number, and only `off` below. Left never runs out of moves.
            (None, _) if self.reach(a, Player::Right) == Some(NO_MOVE) => Some(true),
            (None, _) if self.reach(b, Player::Left) == Some(NO_MOVE) => Some(true),
            (None, Player::Right) if a == b => Some(true),
            (None, Player::Right) => self.at_least_by_stops(a, b),
            (None, Player::Left) => self.at_least_by_stops(b, a).map(|is_lost| !is_lost),
        };
        Ok(match at_a_glance {
            Some(survives) => Some(Fate::Survives(survives)),
            None => self.fates(turn).get(&turn).copied(),
        })
    }

    /// Where the stops decide, nobody has a draw in `a − b` with Right to move.
    #[inline]
    fn at_least_by_stops(&self, a: Stopper, b: Stopper) -> Option<bool> {
        let [a_left, a_right] = [self.reach(a, Player::Left)?, self.reach(a, Player::Right)?];
        let [b_left, b_right] = [self.reach(b, Player::Left)?, self.reach(b, Player::Right)?];
        if b_left > a_left || a_right > b_right {
            return Some(false);
        }
        // Some number lies between the two.
        (b_left <= -a_right).then_some(true)
    }

    fn attempt(&mut self, place: u32) -> &mut TurnAttempt {
        &mut self.state.survival.attempts[place as usize]
    }

    /// Left needs one move that she survives, and must survive all of Right's.
    fn play_on(&mut self, place: u32) -> Result<()> {
        let TurnAttempt { turn, tried, .. } = *self.attempt(place);
        let in_a = self.options(turn.a, turn.mover)?;
        let in_b = self.options(turn.b, turn.mover.opponent())?;
        self.values.budget.spend((in_a.len() + in_b.len()) / 4)?;
        let moves = turn.moves(&in_a, &in_b).skip(tried);
        if turn.mover == Player::Left {
            for next in moves {
                self.attempt(place).tried += 1;
                if self.survives(next, Some(place))? {
                    return Ok(());
                }
            }
            return self.fall(place);
        }
        for next in moves {
            if !self.survives(next, Some(place))? || self.attempt(place).has_fallen {
                return self.fall(place);
            }
        }
        Ok(())
    }

    fn fall(&mut self, place: u32) -> Result<()> {
        let attempt = self.attempt(place);
        if std::mem::replace(&mut attempt.has_fallen, true) {
            return Ok(());
        }
        let (turn, resting) = (attempt.turn, std::mem::take(&mut attempt.resting));
        self.fates(turn).insert(turn, Fate::Survives(false));
        for above in resting {
            with_stack_room(|| match turn.mover.opponent() {
                Player::Left => self.play_on(above),
                Player::Right => self.fall(above),
            })?;
        }
        Ok(())
    }
}
