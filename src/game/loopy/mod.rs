//! Games that can go on for ever. Who cannot move loses, and endless play is a draw.
//!
//! The theory of stoppers and sides is that of Conway, Bach and Norton. `docs/loopy.md` has its
//! words.

mod arithmetic;
mod canonical;
mod graph;
mod grundy;
mod outcome;
mod piece;
mod sides;
mod solved;
mod stopper;
mod stops;
mod survival;
#[cfg(test)]
mod tests;
mod value;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Values;

pub use arithmetic::Named;
pub use graph::{GameGraph, NodeNumbers};
pub use grundy::Grundy;
pub use outcome::{Lengths, LoopyOutcome, PlayResult};
pub(super) use piece::Piece;
pub use solved::SolvedGraph;
pub use stopper::{Stopper, Stoppers};
pub use value::{LoopyValue, Sides};

/// The stoppers of one engine, with the caches of every operation on them.
#[derive(Default)]
pub(super) struct LoopyState {
    store: stopper::StopperStore,
    survival: survival::Survival,
    onsides: FxHashMap<Piece, Arc<sides::Onsides>>,
    negatives: FxHashMap<Stopper, Stopper>,
    upsums: FxHashMap<(Stopper, Stopper), Stopper>,
}

/// The theory of loopy games. It rests on that of short ones.
pub struct Loopy<'a> {
    pub(super) state: &'a mut LoopyState,
    pub(super) values: &'a mut Values,
}
