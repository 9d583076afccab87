//! The loopy question, put to a game whose play always ends.

use crate::game::loopy::{Grundy, Sides};
use crate::game::{self, Engine};
use crate::solve::{LoopySolution, LoopyWanted, Played, Wanted};

impl LoopyWanted {
    /// What the usual methods are asked.
    pub(in crate::solve) fn of_short_game(self, is_impartial: bool) -> Wanted {
        Wanted {
            outcome: true,
            value: self.sides || self.grundy && is_impartial,
            tree: self.remoteness && is_impartial,
            ..Wanted::default()
        }
    }
}

impl LoopySolution {
    /// From the answer to [`LoopyWanted::of_short_game`].
    pub(in crate::solve) fn of_short_game(
        engine: &mut Engine,
        played: Played,
        is_impartial: bool,
    ) -> game::Result<LoopySolution> {
        let mut solution = LoopySolution::of_outcome(played.outcome.expect("it was asked").into());
        if let Some(value) = played.value {
            solution.sides = Sides::of_short(value);
            let nimber = engine.values.as_atom(value).filter(|_| is_impartial);
            solution.grundy = nimber.map(|atom| Grundy::Finite(atom.star));
        }
        if let Some(tree) = played.tree {
            let facts = engine
                .forms
                .impartial_facts(&mut engine.values.budget, tree)?;
            solution.remoteness = facts.map(|facts| facts.remoteness);
        }
        Ok(solution)
    }
}
