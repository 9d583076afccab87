//! The checker of certificates. It calls nothing of the search, and trusts nothing that it is given.
//!
//! A certificate maps each sum of generators into a commutative monoid, and claims an outcome for
//! each element. Say that a generator is *good* for a player *beside* an element if the player has
//! an option in it that, added to the element, is claimed to be lost by the opponent moving first.
//! The claims are all true if, for each player:
//!
//! 1. a sum in which the player has no move is a claimed win;
//! 2. a generator plus an element beside which it is good is a claimed win;
//! 3. a sum that is a claimed win, and in which the player has a move, has a part that is good
//!    beside the rest.
//!
//! For take a wrong claim about a sum whose options all have true claims. There a good part is one
//! with a winning move, so that one of the three fails.

mod heap_period;
mod monoid;
mod weighting;

pub use heap_period::heap_period;
pub use monoid::monoid;
pub use weighting::{weighting, witness};

use super::generators::GeneratorOptions;

/// Why a certificate proves nothing.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    pub(super) fn new(cause: &str) -> Refusal {
        Refusal(cause.to_owned())
    }
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), Refusal> {
    match holds {
        true => Ok(()),
        false => Err(Refusal(otherwise())),
    }
}

/// Without this, play might not end.
fn options_come_earlier(generators: &[GeneratorOptions]) -> Result<(), Refusal> {
    for (generator, options) in generators.iter().enumerate() {
        let mut parts = options.0.iter().flatten().flatten();
        require(parts.all(|&part| part < generator), || {
            let number = generator + 1;
            format!("an option of generator {number} is not a sum of earlier generators")
        })?;
    }
    Ok(())
}
