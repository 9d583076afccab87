//! The censuses of misère quotients.

mod classified;
mod closures;
mod games;
mod separation;
mod signatures;
mod universe;

pub use closures::CLOSURES;
pub use games::MISERE_GAMES;
pub use separation::SEPARATION;
pub use signatures::SIGNATURES;
pub use universe::with_followers;
