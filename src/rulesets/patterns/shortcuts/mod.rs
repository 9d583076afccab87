//! What can be proved about a game from its rewrites alone. Missing a shortcut costs only time.

mod invariants;
mod splitting;
mod symmetries;

pub use invariants::{Invariants, Tally};
pub use splitting::Splitting;
pub use symmetries::symmetries;
