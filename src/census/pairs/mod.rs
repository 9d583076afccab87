//! Censuses with one row for each pair of positions.

mod facts;
mod order;
mod sums;

pub use order::{COMPARISONS, DIFFERENCES};
pub use sums::{BRACKETS, COMPOUNDS, REDUCTIONS, SUBSTITUTIONS, SUMS, TRANSLATIONS};
