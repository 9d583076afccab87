//! The keys of a search, once they are read.

use std::ops::RangeInclusive;

use crate::solve::Position;

/// The key of the variant that holds the seed.
pub const SEED: &str = "seed";

/// What a table asks of its search.
pub struct SearchSettings {
    /// Absent only for a script, whose `neighbours` then set the bounds.
    pub sizes: Option<RangeInclusive<u32>>,
    /// If there are none, the search starts from random positions.
    pub starts: Vec<Position>,
    pub steps: u32,
    /// The budget for each position, which decides what is passed over.
    pub budget: u64,
}
