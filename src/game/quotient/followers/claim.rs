//! What a proof of equality is made of.

use super::games::{Set, ShortSum, Tree};
use crate::game::{ByPlayer, Player};

/// A known sum, to which a context is added.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    pub known: ShortSum,
    pub mover: Player,
}

/// For every context of at least [so many](super::Play::fewest_parts) parts, some player wins their
/// own board with the context added to it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Claim {
    /// A player who has no board does not win.
    pub boards: ByPlayer<Option<Board>>,
    /// The generators that the context's parts may be.
    pub context: Set,
}

impl Claim {
    /// Together they say that no such context tells two trees apart.
    pub fn of_equality(trees: [Tree; 2], context: Set) -> [Claim; 4] {
        let claim = |trees: [Tree; 2], mover| {
            let board = |tree| Some(Board::of(tree, mover));
            Claim {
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
    pub fn boards(self) -> impl Iterator<Item = (Player, Board)> {
        let owners = Player::BOTH.into_iter();
        owners.filter_map(move |owner| Some((owner, self.boards[owner]?)))
    }

    pub fn over(self, context: Set) -> Claim {
        Claim { context, ..self }
    }

    pub fn with_board(mut self, owner: Player, board: Option<Board>) -> Claim {
        self.boards[owner] = board;
        self
    }

    /// With a part of the context made known, on every board.
    pub fn plus(self, part: Tree) -> Claim {
        self.with_each_sum(|known| known.plus(part))
    }

    /// With a part that every board has left to the context.
    pub fn minus(self, part: Tree) -> Claim {
        self.with_each_sum(|known| known.minus(part))
    }

    fn with_each_sum(mut self, change: impl Fn(ShortSum) -> ShortSum) -> Claim {
        for board in self.boards.0.iter_mut().flatten() {
            board.known = change(board.known);
        }
        self
    }

    /// After a move in a known part of one board.
    pub fn after(self, owner: Player, (part, option): (Tree, Tree)) -> Claim {
        let moved = self.boards[owner].map(|board| Board {
            known: board.known.minus(part).plus(option),
            mover: board.mover.opponent(),
        });
        self.with_board(owner, moved)
    }
}

impl Board {
    pub fn of(tree: Tree, mover: Player) -> Board {
        Board {
            known: ShortSum::of(tree),
            mover,
        }
    }
}
