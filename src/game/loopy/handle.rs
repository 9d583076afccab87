//! The handle of a canonical stopper. One with no loop is the short value itself.

use smallvec::SmallVec;

use crate::game::Value;
use crate::game::budget::MOST_ENTRIES;

/// A game in which the players cannot take turns for ever, from any follower. Equal stoppers have
/// equal handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stopper(pub(super) u32);

pub type Stoppers = SmallVec<[Stopper; 4]>;

impl Stopper {
    pub const ZERO: Stopper = Stopper(0);

    #[inline]
    pub fn as_short(self) -> Option<Value> {
        (self.0 < MOST_ENTRIES).then(|| Value::at(self.0))
    }

    pub(super) fn stored_at(index: u32) -> Stopper {
        Stopper(MOST_ENTRIES + index)
    }

    /// `None` for a short value.
    pub(super) fn index(self) -> Option<usize> {
        Some(self.0.checked_sub(MOST_ENTRIES)? as usize)
    }
}

impl From<Value> for Stopper {
    #[inline]
    fn from(value: Value) -> Stopper {
        Stopper(value.index() as u32)
    }
}
