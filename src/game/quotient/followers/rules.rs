//! The rules by which one claim follows from others.
//!
//! Take some claims, each of which is true of the shortest contexts and follows by a rule from
//! claims among them. Then all are true. For take a counterexample that is least in the total
//! height of its boards with the context added, then in the number of the context's parts, and then
//! in the number of generators that the claim allows. Its context can spare a part, and each rule
//! makes of it a lesser counterexample to a premise.

use smallvec::SmallVec;

use super::claim::{Assertion, Situation};
use super::games::{EMPTY, Games, Set, ShortSum};
use crate::game::{ByPlayer, Player};

/// The claims that an argument rests on, by their numbers.
#[derive(Default)]
pub struct Premises {
    pub claims: SmallVec<[usize; 4]>,
    /// A guess at the work of proving them.
    pub cost: usize,
}

/// `None` if there is none.
type Reasoning = Option<Premises>;

fn is_evident() -> Reasoning {
    Some(Premises::default())
}

fn cheaper(first: Reasoning, second: Reasoning) -> Reasoning {
    first.into_iter().chain(second).min_by_key(|it| it.cost)
}

impl Premises {
    fn and(mut self, further: Reasoning) -> Reasoning {
        let further = further?;
        self.claims.extend(further.claims);
        self.cost += further.cost;
        Some(self)
    }
}

pub struct ProofRules<'a, Cite> {
    pub games: &'a Games,
    /// Gives a claim as a premise, if it may be one.
    pub cite: Cite,
}

impl<Cite: FnMut(Assertion) -> Reasoning> ProofRules<'_, Cite> {
    pub fn argue(&mut self, claim: Assertion) -> Reasoning {
        let [left, right] = Player::BOTH;
        self.by_own_move(claim)
            .or_else(|| self.by_lower_tree(claim))
            .or_else(|| cheaper(self.by_answers(claim, left), self.by_answers(claim, right)))
            .or_else(|| cheaper(self.by_cases(claim, left), self.by_cases(claim, right)))
    }

    /// An owner is to move, and either cannot or has a good move in a known part.
    fn by_own_move(&mut self, claim: Assertion) -> Reasoning {
        let games = self.games;
        let mut best = None;
        for (owner, board) in claim.boards().filter(|(owner, it)| it.mover == *owner) {
            let known = board.known.distinct_parts();
            if games.has_no_move(known.union(claim.context), owner) {
                return is_evident();
            }
            for played in games.moves(known, owner) {
                best = cheaper(best, self.lower(claim.after(owner, played)));
            }
        }
        best
    }

    /// A tree that is lower than both boards stands between them: one player or the other wins it.
    fn by_lower_tree(&mut self, claim: Assertion) -> Reasoning {
        let games = self.games;
        let ByPlayer([left, right]) = claim.boards;
        let limit = games.height(left?.known).min(games.height(right?.known));
        let trees = games.generators.with(EMPTY).trees();
        let mut best = None;
        for tree in trees.filter(|&tree| games.height(ShortSum::of(tree)) < limit) {
            for mover in Player::BOTH {
                let between = Some(Situation::of(tree, mover));
                if let Some(first) = self.lower(claim.with_board(Player::Right, between)) {
                    let second = self.lower(claim.with_board(Player::Left, between));
                    best = cheaper(best, first.and(second));
                }
            }
        }
        best
    }

    /// The owner's opponent is to move, and gains nothing by any move or by having none.
    fn by_answers(&mut self, claim: Assertion, owner: Player) -> Reasoning {
        let games = self.games;
        let mover = owner.opponent();
        let board = claim.boards[owner].filter(|board| board.mover == mover)?;
        let known = board.known.distinct_parts();
        let mut premises = Premises::default();
        let ends = claim.context.within(games.ends[mover]);
        if games.has_no_move(known, mover) && !ends.is_empty() {
            claim.boards[mover]?;
            premises = self.lower(claim.with_board(owner, None).over(ends))?;
        }
        let in_known = games.moves(known, mover).map(|played| (claim, played));
        let in_context = games.moves(claim.context, mover);
        let in_context = in_context.map(|played| (claim.plus(played.0), played));
        for (before, played) in in_known.chain(in_context) {
            let after = before.after(owner, played);
            premises = premises.and(self.by_own_move(after).or_else(|| self.lower(after)))?;
        }
        Some(premises)
    }

    /// Either the player has no move in the context, or it has a part with one.
    fn by_cases(&mut self, claim: Assertion, player: Player) -> Reasoning {
        let ends = claim.context.within(self.games.ends[player]);
        if ends == claim.context {
            return None;
        }
        let mut premises = self.exactly(claim.over(ends))?;
        for part in claim.context.outside(ends).trees() {
            let case = claim.plus(part);
            premises = premises.and(self.by_own_move(case).or_else(|| self.exactly(case)))?;
        }
        Some(premises)
    }

    /// A premise whose boards are lower in all, and so may come from a claim about more contexts.
    fn lower(&mut self, claim: Assertion) -> Reasoning {
        let ByPlayer([left, right]) = claim.boards;
        if left.is_some() && left == right {
            return is_evident();
        }
        let as_it_is = self.with_less_known(claim);
        let wider = self.games.with_followers(claim.context);
        if wider == claim.context || left.is_none() || right.is_none() {
            return as_it_is;
        }
        cheaper(self.with_less_known(claim.over(wider)), as_it_is)
    }

    /// Leaves to the context some parts that every board has.
    fn with_less_known(&mut self, claim: Assertion) -> Reasoning {
        let known = claim.boards().map(|(_, it)| it.known.distinct_parts());
        let mut best = None;
        for part in known.fold(claim.context, Set::within).trees() {
            best = cheaper(best, self.with_less_known(claim.minus(part)));
        }
        best.or_else(|| self.exactly(claim))
    }

    fn exactly(&mut self, claim: Assertion) -> Reasoning {
        match claim.context.is_empty() {
            true => is_evident(),
            false => (self.cite)(claim),
        }
    }
}
