//! Finding the engine's own error inside one that has gathered context.

use super::notation::ReadError;
use super::{Error, FormulaError};

/// Whether a larger budget might have avoided an error.
pub fn is_over_budget(error: &anyhow::Error) -> bool {
    engine_error(error) == Some(Error::OverBudget)
}

/// Whether an error says that a game which had to be short is loopy.
pub fn is_a_loop(error: &anyhow::Error) -> bool {
    engine_error(error) == Some(Error::Loop)
}

/// What to try next. Nobody knows how many steps are needed, and at this rate the failures cost
/// little beside the run that succeeds.
pub fn larger_budget(steps: u64) -> u64 {
    steps.max(1).saturating_mul(10)
}

/// The engine's own error, if an error comes from one.
pub fn engine_error(error: &anyhow::Error) -> Option<Error> {
    match (error.downcast_ref(), error.downcast_ref()) {
        (Some(&ReadError::Limit(limit)), _) | (_, Some(&FormulaError::Limit(limit))) => Some(limit),
        _ => error.downcast_ref().copied(),
    }
}
