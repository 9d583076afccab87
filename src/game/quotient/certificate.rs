//! What the search hands over and the checker reads. There is nothing here but data.

use crate::game::Outcome;

/// The largest finite quotient. Checking one takes memory for every pair of its elements.
pub const MOST_ELEMENTS: usize = 5000;
/// The largest weight of a generator or of an option, either way.
pub const MOST_WEIGHT: i64 = 64;
/// The largest weight, either way, whose outcome a certificate lists.
pub const MOST_LISTED_WEIGHT: i64 = 128;

/// A finite monoid with an outcome for each element. Element 0 is the identity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Monoid {
    pub outcomes: Vec<Outcome>,
    /// For each generator, what adding it makes of each element. The first is its image.
    pub products: Vec<Vec<usize>>,
}

/// A map from a closure onto the integers, with an outcome for each integer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weighting {
    /// One for each generator. Those that have none are outside the sub-closure that is certified.
    pub weights: Vec<Option<i64>>,
    /// Those of the weights from −t to t.
    pub outcomes: Vec<Outcome>,
    /// A weight beyond ±t has the outcome of the weight that is this much nearer to 0.
    pub period: i64,
}

/// From one heap on, each has the image of the heap that is `period` larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeapPeriod {
    pub period: usize,
    pub from: usize,
}
