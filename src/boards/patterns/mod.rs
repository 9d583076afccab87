//! Games whose moves are rewrite patterns, such as `TF. -> .FT`.
//!
//! A [`Book`] is what a rule file says. For one variant, its patterns are unrolled into rewrites of
//! fixed length, and those are compiled to tests on bitboards. Splitting, symmetries and
//! invariants are proved from the rewrites alone. Missing one of those costs only time.

mod book;
mod invariants;
mod letter_set;
mod matcher;
mod pattern;
mod placed;
mod rewrite;
mod rules;
mod splitting;
mod symbols;
mod symmetries;
mod syntax;

pub use book::{BoardKind, Book, Move, Step, Switch};
pub use invariants::invariants;
pub use pattern::Pattern;
pub use placed::PlacedMoves;
pub use rules::Rules;
