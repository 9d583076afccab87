//! What a built-in game may add to its [`Ruleset`], to be solved faster. None of it changes a result.

use anyhow::Result;

use super::symmetry::Isometry;
use super::{BlockVisitor, Ruleset, Span, Sweep};
use crate::game::{self, Calculator, Engine, Value};

/// Which parts of a table gain from one solver, and cannot make it too large.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    None,
    OneSize,
    AllSizes,
}

/// Every method is optional.
pub trait Tuning: Ruleset<Position: Send + Sync + 'static> + Sized {
    /// A solver for all the numbered positions of one size.
    fn table(&self, _size: u32) -> Option<Box<dyn Sweeper + '_>> {
        None
    }

    fn sharing(&self, _size: u32) -> Sharing {
        Sharing::None
    }

    /// The numbered position that has the next ordinal, if that is quicker than
    /// [`nth`](Ruleset::nth). There is one.
    fn successor(&self, _position: &Self::Position) -> Option<Self::Position> {
        None
    }

    /// A way to values that is the game's own.
    fn shortcut(&self) -> Option<Box<dyn Shortcut<Self::Position> + '_>> {
        None
    }

    /// Whether both players have the same moves in every position.
    fn is_impartial(&self) -> bool {
        false
    }

    /// Whether each region and its image have the same game, or each the other's negative. It is
    /// asked only of a game on boards with holes.
    fn treats_regions_alike(&self, _isometry: Isometry) -> bool {
        true
    }
}

pub trait Shortcut<P> {
    fn value(&mut self, engine: &mut Engine, position: &P) -> game::Result<Value>;
}

/// Solves the positions of one size, whose texts are equally long.
pub trait Sweeper {
    fn can_list(&self, span: &Span) -> bool;

    /// An error in solving is an [`Unsolved`].
    fn sweep(
        &mut self,
        calculator: &mut Calculator,
        sweep: &Sweep<'_>,
        visit: BlockVisitor<'_>,
    ) -> Result<()>;

    fn boards_solved(&self) -> u64;
}

/// The position at which a sweep stopped.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Unsolved {
    pub ordinal: u64,
    pub cause: game::Error,
}
