//! The turns of a difference of stoppers, and what is known of whether Left survives each.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Stopper, Stoppers};
use crate::game::Player;

/// The game `a − b`, and who is to move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct DifferenceTurn {
    pub a: Stopper,
    pub b: Stopper,
    pub mover: Player,
}

impl DifferenceTurn {
    pub fn moves(self, in_a: &Stoppers, in_b: &Stoppers) -> impl Iterator<Item = DifferenceTurn> {
        let mover = self.mover.opponent();
        let in_a = in_a
            .iter()
            .map(move |&a| DifferenceTurn { a, mover, ..self });
        in_a.chain(
            in_b.iter()
                .map(move |&b| DifferenceTurn { b, mover, ..self }),
        )
    }
}

#[derive(Clone, Copy)]
pub(super) enum Fate {
    Survives(bool),
    /// It is assumed to survive. This is its place among the attempts.
    Assumed(u32),
}

pub(super) struct TurnAttempt {
    pub turn: DifferenceTurn,
    pub has_fallen: bool,
    /// If Left is to move: how many of her moves she has tried.
    pub tried: usize,
    /// The attempts that count on this one.
    pub resting: SmallVec<[u32; 4]>,
}

#[derive(Default)]
pub(super) struct Survival {
    pub of_stored: FxHashMap<DifferenceTurn, Fate>,
    pub of_drafts: FxHashMap<DifferenceTurn, Fate>,
    pub most_of_drafts: usize,
    /// Those of the present question.
    pub attempts: Vec<TurnAttempt>,
}
