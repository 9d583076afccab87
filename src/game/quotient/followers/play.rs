//! Testing a claim on short contexts, by playing them out.

use rustc_hash::FxHashMap;

use super::claim::{Assertion, Situation};
use super::games::{Games, Set};
use crate::game::quotient::lasso::STEPS_OF_AN_ENTRY;
use crate::game::{Budget, Error, Result};

/// So many sums are kept whatever the budget: about a gigabyte.
const MOST_SUMS: usize = 20_000_000;

/// What it has found stays true when trees are merged.
pub struct Playout {
    /// In the contexts that a claim is about. It is at least 1.
    pub fewest_parts: usize,
    mover_wins: FxHashMap<Situation, bool>,
    /// The generators beside which the mover wins.
    wins_beside: FxHashMap<Situation, Set>,
}

impl Playout {
    pub fn new(fewest_parts: usize) -> Playout {
        Playout {
            fewest_parts,
            mover_wins: FxHashMap::default(),
            wins_beside: FxHashMap::default(),
        }
    }

    /// Whether the claim holds for each context of exactly so many parts.
    pub fn confirms(
        &mut self,
        budget: &mut Budget,
        games: &Games,
        claim: Assertion,
        parts: usize,
    ) -> Result<bool> {
        budget.spend(1)?;
        if parts == 0 {
            let mut is_won = false;
            for (owner, board) in claim.boards() {
                is_won |= self.mover_wins(budget, games, board)? == (board.mover == owner);
            }
            return Ok(is_won);
        }
        if parts == 1 {
            let mut all_lost_beside = claim.context;
            for (owner, board) in claim.boards() {
                let wins = self.wins_beside(budget, games, board)?;
                all_lost_beside = match board.mover == owner {
                    true => all_lost_beside.outside(wins),
                    false => all_lost_beside.within(wins),
                };
            }
            return Ok(all_lost_beside.is_empty());
        }
        for first in claim.context.trees() {
            let rest = claim.plus(first).over(claim.context.starting_at(first));
            if !self.confirms(budget, games, rest, parts - 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn wins_beside(&mut self, budget: &mut Budget, games: &Games, board: Situation) -> Result<Set> {
        if let Some(&known) = self.wins_beside.get(&board) {
            return Ok(known);
        }
        let mut wins = Set::default();
        for part in games.generators.trees() {
            let known = board.known.plus(part);
            if self.mover_wins(budget, games, Situation { known, ..board })? {
                wins = wins.with(part);
            }
        }
        budget.spend(STEPS_OF_AN_ENTRY)?;
        self.wins_beside.insert(board, wins);
        Ok(wins)
    }

    fn mover_wins(&mut self, budget: &mut Budget, games: &Games, board: Situation) -> Result<bool> {
        if let Some(&known) = self.mover_wins.get(&board) {
            return Ok(known);
        }
        if self.mover_wins.len() >= MOST_SUMS {
            return Err(Error::OverBudget);
        }
        budget.spend(STEPS_OF_AN_ENTRY)?;
        let parts = board.known.distinct_parts();
        let mut wins = games.has_no_move(parts, board.mover);
        for (part, option) in games.moves(parts, board.mover) {
            let next = Situation {
                known: board.known.minus(part).plus(option),
                mover: board.mover.opponent(),
            };
            if !self.mover_wins(budget, games, next)? {
                wins = true;
                break;
            }
        }
        self.mover_wins.insert(board, wins);
        Ok(wins)
    }
}
