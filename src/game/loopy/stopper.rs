//! Reading canonical stoppers, and storing each once.

use super::piece::Piece;
use super::{Loopy, Stopper, Stoppers};
use crate::game::value::Reach;
use crate::game::{ByPlayer, Player, Result, Value};

impl Loopy<'_> {
    /// In no fixed order.
    #[inline]
    pub fn options(&mut self, g: Stopper, player: Player) -> Result<Stoppers> {
        Ok(match g.index() {
            Some(index) => Stoppers::from_slice(&self.state.store.nodes[index].options[player]),
            None => {
                let options = self.values.moves(Value::at(g.0), player)?;
                options.into_iter().map(Stopper::from).collect()
            }
        })
    }

    /// The stoppers that `g` leads to and that lead back to it. It is among them if there are any.
    pub fn cycle_of(&self, g: Stopper) -> impl ExactSizeIterator<Item = Stopper> + use<> {
        let nodes = &self.state.store.nodes;
        let cycle = g.index().map_or(0..0, |index| nodes[index].cycle.clone());
        cycle.map(Stopper::stored_at)
    }

    pub fn share_a_cycle(&self, g: Stopper, h: Stopper) -> bool {
        let first = self.cycle_of(g).next();
        first.is_some() && first == self.cycle_of(h).next()
    }

    /// Only a draft may have none.
    #[inline]
    pub(super) fn reach(&self, g: Stopper, player: Player) -> Option<Reach> {
        match g.index() {
            Some(index) => self.state.store.nodes[index].reach.map(|it| it[player]),
            None => Some(self.values.reach(Value::at(g.0), player)),
        }
    }

    /// Stores a piece that is strongly connected and canonical, and gives the handle of each node.
    /// If it has a cycle, it must be new.
    pub(super) fn intern(&mut self, piece: &Piece) -> Result<Vec<Stopper>> {
        if piece.inner.count_of_moves() == 0 {
            let options = ByPlayer::new(|it| Stoppers::from_slice(piece.exits.moves(0, it)));
            if let Some(&known) = self.state.store.by_options.get(&options) {
                return Ok(vec![known]);
            }
        }
        let reaches = self.reaches_without_numbers(piece);
        self.state.store.add_drafts(piece, Some(reaches))?;
        Ok(self.state.store.keep_drafts())
    }
}
