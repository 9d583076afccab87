//! Games whose moves are rewrite patterns, such as `TF. -> .FT`.
//!
//! A [`Book`] is what a rule file says. For one variant, its patterns are unrolled into rewrites of
//! fixed length, and those are compiled to tests on bitboards. The shortcuts are derived from the
//! rewrites.

mod book;
mod game;
mod letter_set;
mod matcher;
mod pattern;
mod placed;
mod rewrite;
mod rules;
mod shortcuts;
mod symbols;
mod syntax;
mod tabled;

pub use book::{Board, Book, Move, Step, Switch};
pub use game::registration;
pub use pattern::Pattern;
pub use rules::Rules;
pub use tabled::InFamilies;
