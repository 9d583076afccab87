//! Misère play: exact comparison, and quotients over a finite list of contexts.

mod exact;
mod matrix;
mod quotient;
mod separate;
mod smallest;

pub(super) use exact::Comparisons;
pub use exact::{Misere, Universe};
pub use matrix::Matrix;
pub use quotient::Quotient;
pub use separate::Separator;

#[cfg(test)]
mod tests;
