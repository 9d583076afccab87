//! A graph that grows as positions are explored, with what has been found of its nodes.

use super::grundy::extend_heaps;
use super::outcome::{Lengths, extend_lengths};
use super::piece::Onsides;
use super::sides::Viewpoint;
use super::{GameGraph, Grundy, Loopy, Sides, Stopper};
use crate::game::{Budget, ByPlayer, Player, Result};

/// Each question is answered for all the nodes that are new since it was last asked.
#[derive(Default)]
pub struct SolvedGraph {
    /// Whenever a question is asked, every move must lead to a node that is there.
    pub graph: GameGraph,
    lengths: Vec<Lengths>,
    heaps: Vec<Option<u32>>,
    /// For Right they are those of the negative game.
    onsides: ByPlayer<Onsides>,
    /// Until there is one, every node is a stopper and so its own offside.
    has_alternating_cycle: bool,
}

impl SolvedGraph {
    #[inline]
    pub fn lengths(&mut self, node: u32) -> Lengths {
        if self.lengths.len() <= node as usize {
            extend_lengths(&self.graph, &mut self.lengths);
        }
        self.lengths[node as usize]
    }

    /// Forgets the later nodes, of which only lengths may have been asked.
    pub fn truncate(&mut self, nodes: u32) {
        self.graph.truncate(nodes);
        self.forget_lengths_from(nodes);
    }

    pub fn forget_lengths_from(&mut self, node: u32) {
        self.lengths.truncate(node as usize);
    }

    /// The game must be impartial.
    pub fn grundy(&mut self, budget: &mut Budget, node: u32) -> Result<Grundy> {
        let known = self.heaps.len();
        if known <= node as usize {
            extend_heaps(&self.graph, &mut self.heaps, budget)
                .inspect_err(|_| self.heaps.truncate(known))?;
        }
        Ok(Grundy::of_node(&self.graph, &self.heaps, node))
    }

    /// A node whose Grundy value has been found finite is a nimber, and costs nothing more.
    pub fn sides(&mut self, loopy: &mut Loopy<'_>, node: u32) -> Result<Sides> {
        let onside = self.onside(loopy, Player::Left, node)?;
        let offside = match self.has_alternating_cycle {
            true => self
                .onside(loopy, Player::Right, node)?
                .map(|it| loopy.negative_stopper(it))
                .transpose()?,
            false => onside,
        };
        Ok(Sides { onside, offside })
    }

    fn onside(&mut self, loopy: &mut Loopy<'_>, by: Player, node: u32) -> Result<Option<Stopper>> {
        let known = self.onsides[by].len();
        if known <= node as usize {
            self.has_alternating_cycle =
                self.has_alternating_cycle || self.graph.has_alternating_cycle(known as u32);
            self.extend_onsides(loopy, by)
                .inspect_err(|_| self.onsides[by].truncate(known))?;
        }
        Ok(self.onsides[by][node as usize])
    }

    fn extend_onsides(&mut self, loopy: &mut Loopy<'_>, by: Player) -> Result<()> {
        let onsides = &mut self.onsides[by];
        let first = onsides.len();
        for node in first..self.graph.nodes() as usize {
            onsides.push(match self.heaps.get(node) {
                Some(&Some(heap)) => Some(loopy.values.nimber(heap)?.into()),
                _ => None,
            });
        }
        let seen = Viewpoint {
            graph: &self.graph,
            exits: None,
            by,
        };
        loopy.find_onsides(seen, first as u32, onsides)
    }
}
