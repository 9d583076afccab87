//! The onside of each node of a graph: the stopper that can stand for it if draws count for Left.
//!
//! Components are solved from the ends of play up. One in which the players can take turns for ever
//! is *unrolled* into a stopper, by taking moves from Right alone. That gives a bound from above,
//! which is then proved to be the onside or is thrown away.

use std::sync::Arc;

use super::canonical::Simplified;
use super::piece::{Onsides, Piece};
use super::{GameGraph, Loopy, NamedStopper, Stopper};
use crate::game::{Player, Result, with_stack_room};

/// The rounds of alternating play that each unrolling allows.
const ROUNDS: [u32; 5] = [0, 1, 2, 4, 8];
/// What a piece costs to keep, beside its nodes and moves.
const STEPS_FOR_A_PIECE: usize = 8;

/// A graph as one of the players sees it, who is then called Left.
#[derive(Clone, Copy)]
pub(super) struct Viewpoint<'a> {
    pub graph: &'a GameGraph,
    pub exits: Option<&'a GameGraph<Stopper>>,
    pub by: Player,
}

impl Loopy<'_> {
    pub(super) fn onsides(&mut self, piece: &Piece) -> Result<Onsides> {
        self.complete_onsides(piece, vec![None; piece.nodes() as usize])
    }

    fn complete_onsides(&mut self, piece: &Piece, mut onsides: Onsides) -> Result<Onsides> {
        let seen = Viewpoint {
            graph: &piece.inner,
            exits: Some(&piece.exits),
            by: Player::Left,
        };
        with_stack_room(|| self.find_onsides(seen, 0, &mut onsides))?;
        Ok(onsides)
    }

    /// Looks for those that are absent, from the node `first` on. No earlier node leads to them.
    pub(super) fn find_onsides(
        &mut self,
        seen: Viewpoint<'_>,
        first: u32,
        onsides: &mut Onsides,
    ) -> Result<()> {
        let nodes = first..seen.graph.nodes();
        for component in seen
            .graph
            .components(nodes, |it| onsides[it as usize].is_none())
        {
            let piece = self.piece_of(seen, &component, onsides)?;
            let (merged, classes) = piece.merged(&mut self.values.budget)?;
            let found = self.remembered_onsides(merged)?;
            for (node, class) in component.into_iter().zip(classes) {
                onsides[node as usize] = found[class as usize];
            }
        }
        Ok(())
    }

    /// A component, and after it any nodes below whose onsides were not found.
    fn piece_of(
        &mut self,
        seen: Viewpoint<'_>,
        component: &[u32],
        onsides: &Onsides,
    ) -> Result<Piece> {
        let (piece, _) = Piece::explore(component.iter().copied(), |node, player, moves| {
            let mover = player.seen_by(seen.by);
            if let Some(exits) = seen.exits {
                moves.exits.extend(exits.moves(node, mover));
            }
            for &next in seen.graph.moves(node, mover) {
                match onsides[next as usize] {
                    Some(exit) => moves.exits.push(exit),
                    None => moves.inner.push(next),
                }
            }
            self.drop_dominated(&mut moves.exits, player)
        })?;
        Ok(piece)
    }

    /// This memory is also how a cycle that is stored already gets the same handles.
    fn remembered_onsides(&mut self, piece: Piece) -> Result<Arc<Onsides>> {
        if let Some(known) = self.state.onsides.get(&piece) {
            return Ok(known.clone());
        }
        self.values.budget.spend(STEPS_FOR_A_PIECE + piece.bulk())?;
        let found = Arc::new(match piece.inner.has_alternating_cycle(0) {
            true => self.onsides_by_unrolling(&piece)?,
            false => self.canonical_forms(&piece)?,
        });
        self.state.onsides.insert(piece, found.clone());
        Ok(found)
    }

    /// The piece is a stopper, and is strongly connected.
    fn canonical_forms(&mut self, piece: &Piece) -> Result<Onsides> {
        let short_options = |player| -> Option<Vec<_>> {
            let exits = piece.exits.moves(0, player).iter();
            exits.map(|exit| exit.as_short()).collect()
        };
        if piece.inner.count_of_moves() == 0
            && let [Some(left), Some(right)] = Player::BOTH.map(short_options)
        {
            let value = self.values.value_from_options(&left, &right)?;
            return Ok(vec![Some(value.into())]);
        }
        match self.simplify(piece)? {
            Simplified::Changed(simpler) => self.onsides(&simpler),
            Simplified::Stored(first) => {
                let mut known = vec![None; piece.nodes() as usize];
                known[0] = Some(first);
                self.complete_onsides(piece, known)
            }
            Simplified::Canonical => Ok(self.intern(piece)?.into_iter().map(Some).collect()),
        }
    }

    /// As soon as some are proved, the other nodes may fall into smaller components.
    fn onsides_by_unrolling(&mut self, piece: &Piece) -> Result<Onsides> {
        let on = self.named(NamedStopper::On)?;
        let mut proved = self.attained(piece, &vec![Some(on); piece.nodes() as usize])?;
        for rounds in ROUNDS {
            if proved.iter().all(Option::is_none) {
                let bounds = self.onsides(&unrolled(piece, rounds)?)?;
                proved = self.attained(piece, &bounds)?;
            }
        }
        match proved.iter().all(Option::is_none) {
            true => Ok(proved),
            false => self.complete_onsides(piece, proved),
        }
    }

    /// Those of some bounds from above that the nodes are at least.
    fn attained(&mut self, piece: &Piece, bounds: &Onsides) -> Result<Onsides> {
        self.with_drafts(piece, None, |own, handles| {
            let mut proved = Vec::new();
            for (node, &bound) in (0..piece.nodes()).zip(bounds) {
                let bound = bound.expect("a stopper is its own onside");
                proved.push(own.at_least(handles.of(node), bound)?.then_some(bound));
            }
            Ok(proved)
        })
    }
}

/// A stopper whose first nodes are those of the piece. Right may not answer Left inside it more
/// than `rounds` times running, and the count starts again when either moves twice.
fn unrolled(piece: &Piece, rounds: u32) -> Result<Piece> {
    let starts = (0..piece.nodes()).map(|node| (node, Player::Right, 0));
    let (unrolled, _) = Piece::explore(starts, |(node, last_mover, answers), mover, moves| {
        let answers = match mover {
            _ if mover == last_mover => 0,
            Player::Left => answers,
            Player::Right => answers + 1,
        };
        moves.exits.extend(piece.exits.moves(node, mover));
        if answers <= rounds {
            let inner = piece.inner.moves(node, mover).iter();
            moves
                .inner
                .extend(inner.map(|&next| (next, mover, answers)));
        }
        Ok(())
    })?;
    Ok(unrolled)
}
