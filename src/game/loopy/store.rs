//! The nodes of the stoppers that have loops, and after them any drafts.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::piece::Piece;
use super::{Stopper, Stoppers};
use crate::game::budget::next_index;
use crate::game::value::Reach;
use crate::game::{ByPlayer, Result};

pub(super) type Reaches = Vec<ByPlayer<Reach>>;

pub(super) struct StopperNode {
    pub options: ByPlayer<Stoppers>,
    /// Its stops, as a short value has them. They may be infinite. A draft may have none.
    pub reach: Option<ByPlayer<Reach>>,
    /// The nodes that share a cycle with it. Empty if it is on none.
    pub cycle: Range<u32>,
}

#[derive(Default)]
pub(super) struct StopperStore {
    pub nodes: Vec<StopperNode>,
    /// So many of the last nodes are drafts.
    drafts: usize,
    pub by_options: FxHashMap<ByPlayer<Stoppers>, Stopper>,
}

/// The handles of the nodes of one piece.
#[derive(Clone, Copy)]
pub(super) struct Handles {
    first: u32,
}

impl Handles {
    pub fn of(self, node: u32) -> Stopper {
        Stopper::stored_at(self.first + node)
    }

    /// `None` for any earlier stopper.
    pub fn node(self, g: Stopper) -> Option<u32> {
        g.0.checked_sub(self.of(0).0)
    }
}

impl StopperStore {
    #[inline]
    pub fn is_draft(&self, g: Stopper) -> bool {
        g.index() >= Some(self.nodes.len() - self.drafts)
    }

    /// Adds the nodes of a piece as they are, so that they can be compared like any others.
    pub fn add_drafts(&mut self, piece: &Piece, reaches: Option<Reaches>) -> Result<Handles> {
        let first = self.nodes.len() as u32;
        let end = next_index(self.nodes.len() + piece.nodes() as usize)?;
        let handles = Handles { first };
        let cycle = match piece.inner.count_of_moves() {
            0 => 0..0,
            _ => first..end,
        };
        self.nodes
            .extend((0..piece.nodes()).map(|node| StopperNode {
                options: ByPlayer::new(|player| {
                    let inner = piece.inner.moves(node, player).iter();
                    let exits = piece.exits.moves(node, player).iter().copied();
                    exits.chain(inner.map(|&next| handles.of(next))).collect()
                }),
                reach: reaches.as_ref().map(|it| it[node as usize]),
                cycle: cycle.clone(),
            }));
        self.drafts = piece.nodes() as usize;
        Ok(handles)
    }

    /// Makes the drafts lasting, and gives their handles.
    pub fn keep_drafts(&mut self) -> Vec<Stopper> {
        let first = self.nodes.len() - std::mem::take(&mut self.drafts);
        let kept = Vec::from_iter((first as u32..self.nodes.len() as u32).map(Stopper::stored_at));
        for (node, &g) in self.nodes[first..].iter().zip(&kept) {
            self.by_options.insert(node.options.clone(), g);
        }
        kept
    }

    pub fn drop_drafts(&mut self) {
        let drafts = std::mem::take(&mut self.drafts);
        self.nodes.truncate(self.nodes.len() - drafts);
    }
}
