//! Games that can go on for ever. Who cannot move loses, and endless play is a draw.
//!
//! The theory of stoppers and sides is that of Conway, Bach and Norton. `docs/loopy.md` has its
//! words.

mod arithmetic;
mod canonical;
mod graph;
mod grundy;
mod handle;
mod outcome;
mod piece;
mod sides;
mod solved;
mod stopper;
mod stops;
mod store;
mod survival;
#[cfg(test)]
mod tests;
mod turn;
mod value;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Values;

pub use arithmetic::NamedStopper;
pub use graph::{GameGraph, NodeNumbers};
pub use grundy::Grundy;
pub use handle::{Stopper, Stoppers};
pub use outcome::{Lengths, LoopyOutcome, PlayResult};
pub(super) use piece::Piece;
pub use solved::SolvedGraph;
pub use value::{LoopyValue, Sides};

/// The stoppers of one engine, with the caches of every operation on them.
#[derive(Default)]
pub(super) struct LoopyState {
    store: store::StopperStore,
    survival: turn::Survival,
    onsides: FxHashMap<Piece, Arc<piece::Onsides>>,
    negatives: FxHashMap<Stopper, Stopper>,
    upsums: FxHashMap<(Stopper, Stopper), Stopper>,
}

/// The theory of loopy games. It rests on that of short ones.
pub struct Loopy<'a> {
    pub(super) state: &'a mut LoopyState,
    pub(super) values: &'a mut Values,
}
