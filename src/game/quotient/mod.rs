//! Proved misère quotients of the sums of some generators.
//!
//! The search ends in a certificate, which [`check`] accepts or refuses by itself.

mod certificate;
pub mod check;
mod closure;
mod finite;
mod followers;
mod generators;
mod guess;
mod infinite;
mod lasso;
mod line;
mod orbit;
mod presentation;
#[cfg(test)]
mod tests;
mod weights;

pub use certificate::{HeapPeriod, MOST_ELEMENTS, Monoid, Weighting};
pub use closure::{SolvedClosure, Verdict};
pub use followers::FollowerClasses;
pub use generators::{GeneratorSum, Generators};
pub use infinite::Infinite;
pub use presentation::Presentation;
