//! The stops of a stopper's nodes, which settle most comparisons with no play.
//!
//! Stops say who wins beside each number, and in a stopper that follows from the options in only one
//! way. So any stops that agree with those of the options, at every node, are the true ones.

use super::Loopy;
use super::piece::Piece;
use super::store::Reaches;
use crate::game::value::{NO_MOVE, Reach};
use crate::game::{ByPlayer, Dyadic, Player, Result, with_stack_room};

/// A few passes nearly always find the numbers in a piece.
const MOST_PASSES: usize = 8;

impl Loopy<'_> {
    /// They are right if no node is a number, as in a canonical piece. The piece must be a stopper.
    pub(super) fn reaches_without_numbers(&self, piece: &Piece) -> Reaches {
        let mut known = vec![ByPlayer([None; 2]); piece.nodes() as usize];
        let of_node =
            |node| ByPlayer::new(|player| self.find_reach(piece, node, player, &mut known));
        (0..piece.nodes()).map(of_node).collect()
    }

    /// The recursion ends, since the players take turns in it.
    fn find_reach(
        &self,
        piece: &Piece,
        node: u32,
        player: Player,
        known: &mut [ByPlayer<Option<Reach>>],
    ) -> Reach {
        if let Some(reach) = known[node as usize][player] {
            return reach;
        }
        let of_node =
            |next| with_stack_room(|| self.find_reach(piece, next, player.opponent(), known));
        let reach = self.best_reach(piece, node, player, of_node);
        *known[node as usize][player].insert(reach)
    }

    /// `of_node` gives the opponent's reach at another node.
    fn best_reach(
        &self,
        piece: &Piece,
        node: u32,
        player: Player,
        of_node: impl FnMut(u32) -> Reach,
    ) -> Reach {
        let exits = piece.exits.moves(node, player).iter();
        let of_exits = exits.filter_map(|&exit| self.reach(exit, player.opponent()));
        let of_inner = piece.inner.moves(node, player).iter().copied().map(of_node);
        of_exits
            .chain(of_inner)
            .map(|reply| 1 - reply)
            .max()
            .unwrap_or(NO_MOVE)
    }

    /// Those of any stopper. `None` if they are not soon found.
    pub(super) fn reaches(&mut self, piece: &Piece) -> Result<Option<Reaches>> {
        let mut reaches = self.reaches_without_numbers(piece);
        for _ in 0..MOST_PASSES {
            self.values.budget.spend(piece.steps_for_a_pass())?;
            let mut is_settled = true;
            for node in 0..piece.nodes() {
                let by_options = ByPlayer::new(|player| {
                    let of_node = |next: u32| reaches[next as usize][player.opponent()];
                    self.best_reach(piece, node, player, of_node)
                });
                let Some(reach) = with_simplicity_rule(by_options) else {
                    return Ok(None);
                };
                is_settled &= reach == std::mem::replace(&mut reaches[node as usize], reach);
            }
            if is_settled {
                return Ok(Some(reaches));
            }
        }
        Ok(None)
    }
}

/// If some number lies between the options, the game is the simplest such. `None` if that overflows.
fn with_simplicity_rule(reach: ByPlayer<Reach>) -> Option<ByPlayer<Reach>> {
    let [left, right] = reach.0;
    if left > -right {
        return Some(reach);
    }
    let least = |reach: Reach| (reach + 1) >> 1;
    let number = Dyadic::simplest(least(left), -least(right)).ok()?;
    Some(ByPlayer::new(|player| 2 * number.seen_by(player).ticks()))
}
