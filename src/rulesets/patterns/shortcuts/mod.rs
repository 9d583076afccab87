//! What can be proved about a game from its rewrites alone. Missing a shortcut costs only time.

mod families;
mod invariants;
mod splitting;
mod symmetries;

pub use families::Families;
pub use invariants::invariants;
pub use splitting::splitting;
pub use symmetries::symmetries;
