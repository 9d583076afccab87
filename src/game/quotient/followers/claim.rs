//! What a proof of equality is made of.

use super::games::{Follower, Set, ShortSum};
use crate::game::{ByPlayer, Player};

/// A known sum, to which a context is added.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Situation {
    pub known: ShortSum,
    pub mover: Player,
}

/// For every context of at least [so many](super::Playout::fewest_parts) parts, some player wins
/// their own board with the context added to it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Assertion {
    /// A player who has no board does not win.
    pub boards: ByPlayer<Option<Situation>>,
    /// The generators that the context's parts may be.
    pub context: Set,
}

impl Assertion {
    /// Together they say that no such context tells two trees apart.
    pub fn of_equality(trees: [Follower; 2], context: Set) -> [Assertion; 4] {
        let claim = |trees: [Follower; 2], mover| {
            let board = |tree| Some(Situation::of(tree, mover));
            Assertion {
                boards: ByPlayer(trees.map(board)),
                context,
            }
        };
        let swapped = [trees[1], trees[0]];
        [
            claim(trees, Player::Left),
            claim(swapped, Player::Left),
            claim(trees, Player::Right),
            claim(swapped, Player::Right),
        ]
    }

    /// Each board, with its owner.
    pub fn boards(self) -> impl Iterator<Item = (Player, Situation)> {
        let owners = Player::BOTH.into_iter();
        owners.filter_map(move |owner| Some((owner, self.boards[owner]?)))
    }

    pub fn over(self, context: Set) -> Assertion {
        Assertion { context, ..self }
    }

    pub fn with_board(mut self, owner: Player, board: Option<Situation>) -> Assertion {
        self.boards[owner] = board;
        self
    }

    /// With a part of the context made known, on every board.
    pub fn plus(self, part: Follower) -> Assertion {
        self.with_each_sum(|known| known.plus(part))
    }

    /// With a part that every board has left to the context.
    pub fn minus(self, part: Follower) -> Assertion {
        self.with_each_sum(|known| known.minus(part))
    }

    fn with_each_sum(mut self, change: impl Fn(ShortSum) -> ShortSum) -> Assertion {
        for board in self.boards.0.iter_mut().flatten() {
            board.known = change(board.known);
        }
        self
    }

    /// After a move in a known part of one board.
    pub fn after(self, owner: Player, (part, option): (Follower, Follower)) -> Assertion {
        let moved = self.boards[owner].map(|board| Situation {
            known: board.known.minus(part).plus(option),
            mover: board.mover.opponent(),
        });
        self.with_board(owner, moved)
    }
}

impl Situation {
    pub fn of(tree: Follower, mover: Player) -> Situation {
        Situation {
            known: ShortSum::of(tree),
            mover,
        }
    }
}
