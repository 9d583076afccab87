//! What a built-in game may add to its [`Ruleset`], to be solved faster or drawn better. None of it
//! changes a position's result.

use anyhow::Result;

use super::symmetry::Isometry;
use super::{BlockVisitor, Picture, Ruleset, Sign, Span, Sweep};
use crate::game::{self, ByPlayer, Calculator, Engine, Outcome, Player, Value};

/// Which parts of a table gain from one solver, and cannot make it too large.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    None,
    OneSize,
    AllSizes,
}

/// A lead of one move, or of one unit of atomic weight.
pub const LEAD_OF_A_MOVE: i64 = 16;

/// What can be seen of a component at a glance.
#[derive(Clone, Copy, Default)]
pub struct Prospects {
    /// A guess at how far Left is ahead. It only orders the moves of a search.
    pub lead: i64,
    /// For each player, an integer that the value is proved to be at least, as that player counts.
    pub assured: Option<ByPlayer<i32>>,
}

/// Every method is optional. A game that has this must keep the whole tree, and not just the value,
/// in [`split`](Ruleset::split) and [`standard`](Ruleset::standard): misère play uses them too.
pub trait Tuning: Ruleset<Position: Send + Sync + 'static> + Sized {
    /// A solver for all the numbered positions of one size.
    fn table(&self, _size: u32) -> Option<Box<dyn Sweeper + '_>> {
        None
    }

    fn sharing(&self, _size: u32) -> Sharing {
        Sharing::None
    }

    /// False for a position that has an ordinal and cannot be read. A sweep leaves it out.
    fn is_legal(&self, _position: &Self::Position) -> bool {
        true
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

    /// For a position whose whole tree is too large: its value straight from the game's own
    /// theory, with no code of the shortcut. It is for checking.
    fn plain_value(
        &self,
        _engine: &mut Engine,
        _position: &Self::Position,
    ) -> Option<game::Result<Value>> {
        None
    }

    /// Who wins a sum under misère play, if the game's own theory proves it with no search.
    fn misere_outcome(&self, _terms: &[Self::Position], _budget: u64) -> Option<Outcome> {
        None
    }

    /// Whether one sum is dead-ending, if that can be told without its tree.
    fn sum_is_dead_ending(
        &self,
        _engine: &mut Engine,
        _terms: &[Self::Position],
    ) -> Option<game::Result<bool>> {
        self.is_dead_ending().then_some(Ok(true))
    }

    /// Whether it is known that no play goes on for ever.
    fn always_ends(&self) -> bool {
        true
    }

    /// Whether both players have the same moves in every position.
    fn is_impartial(&self) -> bool {
        false
    }

    /// Whether, in every position, both players can move or neither can.
    fn is_all_small(&self) -> bool {
        self.is_impartial()
    }

    /// Whether a player who has no move never gets one again, whatever the position.
    fn is_dead_ending(&self) -> bool {
        self.is_all_small()
    }

    /// The same as [`standard`](Ruleset::standard), but it may also see that a component is its own
    /// negative.
    fn oriented(&self, component: &Self::Position) -> (Self::Position, Sign) {
        let (standard, is_negated) = self.standard(component);
        match self.is_impartial() {
            true => (standard, Sign::Either),
            false => (standard, Sign::of(is_negated)),
        }
    }

    /// How much of a component is still in play, in cells or the like.
    fn bulk(&self, component: &Self::Position) -> u32 {
        self.size(component)
    }

    /// Whether a search should replace a component by its value.
    fn is_small(&self, component: &Self::Position) -> bool {
        self.bulk(component) <= 8
    }

    /// Whether a search can afford to visit every component that play leads to from this one.
    fn has_few_followers(&self, _component: &Self::Position) -> bool {
        false
    }

    fn prospects(&self, component: &Self::Position) -> Prospects {
        let mut lead = 0;
        for player in Player::BOTH.into_iter().filter(|_| !self.is_all_small()) {
            self.moves(component, player, &mut |_| lead += player.sign());
        }
        Prospects {
            lead: lead * LEAD_OF_A_MOVE / 2,
            assured: None,
        }
    }

    /// Whether each region's image has the negative of its game, rather than the same game. `None`
    /// if it has neither. It is asked only of a game on boards with holes.
    fn negates_regions(&self, _isometry: Isometry) -> Option<bool> {
        Some(false)
    }

    /// One for each of the position's own terms. Unless a game says otherwise, its text is a board.
    fn pictures_of(&self, position: &Self::Position) -> Vec<Picture> {
        let mut text = String::new();
        self.print(position, &mut text);
        vec![Picture::board(&text)]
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
}

/// The position at which a sweep stopped.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Unsolved {
    pub ordinal: u64,
    pub cause: game::Error,
}
