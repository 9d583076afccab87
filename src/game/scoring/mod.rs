//! Scoring games: when a player cannot move, play ends with a score. Left wants it high.
//!
//! `docs/scoring.md` has the definitions and the proofs.

mod born;
mod canonical;
mod contexts;
mod facts;
mod forms;
mod notation;
mod order;
#[cfg(test)]
mod tests;
mod universe;

pub use facts::ScoringFacts;
pub(super) use forms::ScoringForms;
pub use forms::{Scoring, ScoringForm, Side};
pub use notation::starts_with_a_form;
pub use universe::ScoringUniverse;
