//! Canonical stoppers, each stored once. Those with no loop are the short values themselves.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Loopy;
use super::piece::Piece;
use super::stops::Reaches;
use crate::game::budget::{MOST_ENTRIES, next_index};
use crate::game::value::Reach;
use crate::game::{ByPlayer, Player, Result, Value};

/// A game that always ends when the players take turns in it alone. Equal stoppers have equal
/// handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stopper(u32);

pub type Stoppers = SmallVec<[Stopper; 4]>;

impl Stopper {
    pub const ZERO: Stopper = Stopper(0);

    #[inline]
    pub fn as_short(self) -> Option<Value> {
        (self.0 < MOST_ENTRIES).then(|| Value::at(self.0))
    }

    fn stored_at(index: u32) -> Stopper {
        Stopper(MOST_ENTRIES + index)
    }

    fn index(self) -> Option<usize> {
        Some(self.0.checked_sub(MOST_ENTRIES)? as usize)
    }
}

impl From<Value> for Stopper {
    #[inline]
    fn from(value: Value) -> Stopper {
        Stopper(value.index() as u32)
    }
}

struct StopperNode {
    options: ByPlayer<Stoppers>,
    /// Its stops, as a short value has them. They may be infinite. A draft may have none.
    reach: Option<ByPlayer<Reach>>,
    /// The nodes that share a cycle with it. Empty if it is on none.
    cycle: Range<u32>,
}

#[derive(Default)]
pub(super) struct StopperStore {
    nodes: Vec<StopperNode>,
    /// So many of the last nodes are drafts.
    drafts: usize,
    by_options: FxHashMap<ByPlayer<Stoppers>, Stopper>,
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

    pub fn drop_drafts(&mut self) {
        let drafts = std::mem::take(&mut self.drafts);
        self.nodes.truncate(self.nodes.len() - drafts);
    }
}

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
        let store = &mut self.state.store;
        let handles = store.add_drafts(piece, Some(reaches))?;
        store.drafts = 0;
        let stoppers = Vec::from_iter((0..piece.nodes()).map(|node| handles.of(node)));
        for (node, &g) in store.nodes[handles.first as usize..].iter().zip(&stoppers) {
            store.by_options.insert(node.options.clone(), g);
        }
        Ok(stoppers)
    }
}
