//! Looking for a set of claims that has the premises of all its members.
//!
//! A claim is assumed until no rule gives it. It is then dropped, and those that rested on it are
//! argued again.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::smallvec;

use super::claim::Assertion;
use super::games::Games;
use super::play::Playout;
use super::rules::{Premises, ProofRules};
use crate::game::{Budget, Result};

/// The most known parts on one board, and on both if the context may be anything.
const MOST_KNOWN: usize = 3;
/// The most claims that are argued for one pair of trees.
const MOST_ARGUMENTS: usize = 100_000;
const STEPS_OF_A_CLAIM: usize = 16;

struct ProofNode {
    claim: Assertion,
    is_dropped: bool,
    /// `None` until it has been argued.
    premises: Option<Premises>,
    users: Vec<usize>,
}

pub struct ProofSearch<'a> {
    budget: &'a mut Budget,
    games: &'a Games,
    play: &'a mut Playout,
    /// The most known parts on both boards, if the context is restricted.
    most_known: usize,
    numbers: FxHashMap<Assertion, usize>,
    nodes: Vec<ProofNode>,
    arguments: usize,
}

impl<'a> ProofSearch<'a> {
    pub fn new(
        budget: &'a mut Budget,
        games: &'a Games,
        play: &'a mut Playout,
        most_known: usize,
    ) -> ProofSearch<'a> {
        ProofSearch {
            budget,
            games,
            play,
            most_known,
            numbers: FxHashMap::default(),
            nodes: Vec::new(),
            arguments: 0,
        }
    }

    /// A set that has the goals in it, if one is found.
    pub fn find(mut self, goals: &[Assertion]) -> Result<Option<FxHashSet<Assertion>>> {
        let goals = goals.iter().map(|&goal| self.number(goal));
        let goals = goals.collect::<Result<Vec<usize>>>()?;
        while self.arguments < MOST_ARGUMENTS && goals.iter().all(|&it| !self.nodes[it].is_dropped)
        {
            let arguments_before = self.arguments;
            let reached = self.argue_one_level(&goals)?;
            if self.arguments == arguments_before {
                let claims = reached.into_iter().map(|number| self.nodes[number].claim);
                return Ok(Some(claims.collect()));
            }
        }
        Ok(None)
    }

    /// Follows premises from the goals, and argues each claim that has none yet.
    fn argue_one_level(&mut self, goals: &[usize]) -> Result<Vec<usize>> {
        let mut reached = goals.to_vec();
        let mut is_reached = FxHashSet::from_iter(goals.iter().copied());
        let mut next = 0;
        while next < reached.len() && self.arguments < MOST_ARGUMENTS {
            self.budget.spend(1)?;
            let node = &self.nodes[reached[next]];
            match &node.premises {
                _ if node.is_dropped => {}
                Some(premises) => {
                    reached.extend(premises.claims.iter().filter(|&&it| is_reached.insert(it)))
                }
                None => self.argue(reached[next])?,
            }
            next += 1;
        }
        Ok(reached)
    }

    fn argue(&mut self, first: usize) -> Result<()> {
        let mut unsettled = vec![first];
        while let Some(number) = unsettled.pop() {
            let node = &self.nodes[number];
            let all_stand = |it: &Premises| it.claims.iter().all(|&it| !self.nodes[it].is_dropped);
            if node.is_dropped || node.premises.as_ref().is_some_and(all_stand) {
                continue;
            }
            match self.premises_of(node.claim)? {
                Some(premises) => {
                    self.budget.spend(premises.claims.len())?;
                    for &premise in &premises.claims {
                        self.nodes[premise].users.push(number);
                    }
                    self.nodes[number].premises = Some(premises);
                }
                None => {
                    self.nodes[number].is_dropped = true;
                    unsettled.append(&mut self.nodes[number].users);
                }
            }
        }
        Ok(())
    }

    fn premises_of(&mut self, claim: Assertion) -> Result<Option<Premises>> {
        self.arguments += 1;
        let games = self.games;
        let mut failure = None;
        let cite = |premise| {
            self.cite(premise).unwrap_or_else(|error| {
                failure = Some(error);
                None
            })
        };
        let premises = ProofRules { games, cite }.argue(claim);
        failure.map_or(Ok(premises), Err)
    }

    /// Claims that have been argued come cheapest, and then the small ones.
    fn cite(&mut self, claim: Assertion) -> Result<Option<Premises>> {
        const COST_OF_A_PART: usize = 3;
        let sums = || claim.boards().map(|(_, board)| board.known);
        let parts: usize = sums().map(|sum| sum.parts().count()).sum();
        let most_parts = match claim.context == self.games.generators {
            true => MOST_KNOWN,
            false => self.most_known,
        };
        if parts > most_parts || sums().any(|sum| sum.parts().count() > MOST_KNOWN) {
            return Ok(None);
        }
        let number = self.number(claim)?;
        let node = &self.nodes[number];
        let height: usize = sums().map(|sum| self.games.height(sum)).sum();
        Ok((!node.is_dropped).then(|| Premises {
            claims: smallvec![number],
            cost: match node.premises {
                Some(_) => 1,
                None => 2 + COST_OF_A_PART * parts + height,
            },
        }))
    }

    /// A new claim is dropped at once if a short context refutes it.
    fn number(&mut self, claim: Assertion) -> Result<usize> {
        self.budget.spend(1)?;
        if let Some(&known) = self.numbers.get(&claim) {
            return Ok(known);
        }
        self.budget.spend(STEPS_OF_A_CLAIM)?;
        let parts = self.play.fewest_parts;
        let may_hold = self.play.confirms(self.budget, self.games, claim, parts)?;
        self.numbers.insert(claim, self.nodes.len());
        self.nodes.push(ProofNode {
            claim,
            is_dropped: !may_hold,
            premises: None,
            users: Vec::new(),
        });
        Ok(self.nodes.len() - 1)
    }
}
