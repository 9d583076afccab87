//! Positions whose play may go on for ever. They are solved on the graph of all their followers.

mod explorer;
mod plain;
mod short;
#[cfg(test)]
mod tests;

use crate::game::loopy::{Grundy, Sides};
use crate::game::{self, Engine, Error, Player, Value};
use explorer::GraphExplorer;

use super::{LoopySolution, LoopyWanted, Moves, Ruleset, Terms};

pub(super) use plain::{plain_followers, solve_by_definition};

/// It uses no splitting and no symmetry, which a script's check cannot vouch for where play loops.
pub struct LoopySolver<'a, R: Ruleset> {
    ruleset: &'a R,
    singles: GraphExplorer<R::Position>,
    sums: GraphExplorer<Terms<R::Position>>,
}

impl<'a, R: Ruleset> LoopySolver<'a, R> {
    pub fn new(ruleset: &'a R) -> Self {
        LoopySolver {
            ruleset,
            singles: GraphExplorer::new(ruleset.is_impartial(), ruleset.may_grow()),
            sums: GraphExplorer::new(ruleset.is_impartial(), ruleset.may_grow()),
        }
    }

    /// Says that these positions are about to be solved.
    pub fn foresee(&mut self, positions: Vec<Terms<R::Position>>) {
        self.singles.foreseen = positions.iter().flatten().cloned().collect();
        self.sums.foreseen = positions.into_iter().filter(|it| it.len() > 1).collect();
    }

    pub fn solve(
        &mut self,
        engine: &mut Engine,
        terms: &[R::Position],
        wanted: LoopyWanted,
    ) -> game::Result<LoopySolution> {
        if let [position] = terms {
            return self.single(engine, position, wanted);
        }
        let Some(mut solution) = self.by_adding(engine, terms, wanted)? else {
            return self.whole_sum(engine, terms, wanted);
        };
        // The remoteness of a sum does not follow from those of its terms.
        if wanted.remoteness && solution.grundy.is_some() && solution.outcome.as_decided().is_some()
        {
            let only_that = LoopyWanted {
                remoteness: true,
                ..LoopyWanted::default()
            };
            solution.remoteness = self.whole_sum(engine, terms, only_that)?.remoteness;
        }
        Ok(solution)
    }

    fn single(
        &mut self,
        engine: &mut Engine,
        position: &R::Position,
        wanted: LoopyWanted,
    ) -> game::Result<LoopySolution> {
        let list = |engine: &mut Engine, from: &_, player, moves: &mut _| {
            self.ruleset.list_moves(engine, from, player, moves)
        };
        self.singles.solve(engine, &list, position, wanted)
    }

    /// `None` if the value of a term, or of the sum, is not found.
    fn by_adding(
        &mut self,
        engine: &mut Engine,
        terms: &[R::Position],
        wanted: LoopyWanted,
    ) -> game::Result<Option<LoopySolution>> {
        let is_impartial = self.ruleset.is_impartial();
        let of_terms = LoopyWanted {
            sides: wanted.sides || !is_impartial,
            grundy: true,
            remoteness: false,
        };
        let mut value = Value::ZERO.into();
        let mut grundy = is_impartial.then_some(Grundy::Finite(0));
        for term in terms {
            let own = self.single(engine, term, of_terms)?;
            grundy = grundy.zip(own.grundy).map(|(sum, own)| sum.plus(&own));
            if of_terms.sides {
                value = match own
                    .sides
                    .value()
                    .and_then(|it| engine.loopy().add(value, it))
                {
                    Err(Error::Unresolved) => return Ok(None),
                    sum => sum?,
                };
            }
        }
        let of_value = of_terms.sides.then(|| engine.loopy().outcome(value));
        let outcome = of_value.or_else(|| grundy.as_ref().map(Grundy::outcome));
        Ok(outcome.map(|outcome| LoopySolution {
            outcome,
            sides: match of_terms.sides {
                true => value.into(),
                false => Sides::default(),
            },
            grundy,
            remoteness: None,
        }))
    }

    /// On the graph whose nodes are sums.
    fn whole_sum(
        &mut self,
        engine: &mut Engine,
        terms: &[R::Position],
        wanted: LoopyWanted,
    ) -> game::Result<LoopySolution> {
        let list = |engine: &mut Engine,
                    from: &Terms<R::Position>,
                    player: Player,
                    sums: &mut Moves<_>| {
            let mut moves = Moves::new();
            sums.clear();
            for (place, term) in from.iter().enumerate() {
                self.ruleset.list_moves(engine, term, player, &mut moves)?;
                engine.budget().spend(moves.len() * from.len())?;
                sums.extend(moves.drain(..).map(|next| {
                    let mut after = from.clone();
                    after[place] = next;
                    after
                }));
            }
            Ok(())
        };
        self.sums.solve(engine, &list, &terms.into(), wanted)
    }
}
