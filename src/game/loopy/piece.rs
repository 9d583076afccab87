//! A few nodes whose values are not known yet, and their moves to games that are.

use std::hash::Hash;

use super::{GameGraph, NodeNumbers, Stopper};
use crate::game::budget::next_index;
use crate::game::{Budget, Player, Result};

/// A pass over a piece keeps nothing, so it costs a step for only so many nodes and moves.
const MOVES_FOR_A_STEP: usize = 8;

/// One for each node. It is absent if it was not found.
pub(super) type Onsides = Vec<Option<Stopper>>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Piece<Exit = Stopper> {
    pub(super) inner: GameGraph,
    pub(super) exits: GameGraph<Exit>,
}

/// One player's moves from a node of a piece that is being made.
pub struct PieceMoves<Key, Exit = Stopper> {
    pub inner: Vec<Key>,
    pub exits: Vec<Exit>,
}

impl<Exit> Piece<Exit> {
    /// The piece that the roots lead to, and the key of each node. The roots must differ, and they
    /// come first. `list` adds one player's moves to lists that are empty.
    pub fn explore<Key: Copy + Eq + Hash>(
        roots: impl IntoIterator<Item = Key>,
        mut list: impl FnMut(Key, Player, &mut PieceMoves<Key, Exit>) -> Result<()>,
    ) -> Result<(Piece<Exit>, NodeNumbers<Key>)> {
        let mut numbers = NodeNumbers::default();
        roots.into_iter().for_each(|root| _ = numbers.number(root));
        let mut inner = GameGraph::default();
        let mut exits = GameGraph::default();
        let mut moves = PieceMoves {
            inner: Vec::new(),
            exits: Vec::new(),
        };
        while let Some(&key) = numbers.keys().get(inner.nodes() as usize) {
            next_index(numbers.keys().len())?;
            for player in Player::BOTH {
                list(key, player, &mut moves)?;
                inner.push_moves(moves.inner.drain(..).map(|next| numbers.number(next)));
                exits.push_moves(moves.exits.drain(..));
            }
        }
        Ok((Piece { inner, exits }, numbers))
    }

    pub(super) fn nodes(&self) -> u32 {
        self.inner.nodes()
    }

    pub(super) fn steps_for_a_pass(&self) -> usize {
        1 + self.bulk() / MOVES_FOR_A_STEP
    }

    /// The count of its nodes and moves.
    pub(super) fn bulk(&self) -> usize {
        self.nodes() as usize + self.inner.count_of_moves() + self.exits.count_of_moves()
    }
}

impl Piece {
    /// The piece with one node for all that have the same tree of moves, and that node for each of
    /// ours. Its numbering does not depend on ours. Each list of exits must be sorted.
    pub(super) fn merged(&self, budget: &mut Budget) -> Result<(Piece, Vec<u32>)> {
        let mut classes = vec![0; self.nodes() as usize];
        refine(&mut classes, &self.exits);
        let mut count = classes.iter().max().map_or(0, |&last| last as usize + 1);
        let mut targets = Vec::new();
        loop {
            budget.spend(self.steps_for_a_pass())?;
            let mut to_classes = GameGraph::default();
            for node in 0..self.nodes() {
                for player in Player::BOTH {
                    let moves = self.inner.moves(node, player).iter();
                    targets.extend(moves.map(|&next| classes[next as usize]));
                    targets.sort_unstable();
                    targets.dedup();
                    to_classes.push_moves(targets.drain(..));
                }
            }
            let members = refine(&mut classes, &to_classes);
            if members.len() == std::mem::replace(&mut count, members.len()) {
                let merged = Piece {
                    inner: only(&members, &to_classes),
                    exits: only(&members, &self.exits),
                };
                return Ok((merged, classes));
            }
        }
    }
}

/// Splits each class by its members' moves, and numbers the classes in order. Gives a member of
/// each.
fn refine<T: Ord>(classes: &mut [u32], graph: &GameGraph<T>) -> Vec<u32> {
    let key = |node: u32| {
        let moves = Player::BOTH.map(|player| graph.moves(node, player));
        (classes[node as usize], moves)
    };
    let mut nodes = Vec::from_iter(0..graph.nodes());
    nodes.sort_unstable_by_key(|&node| key(node));
    let parts = Vec::from_iter(nodes.chunk_by(|&a, &b| key(a) == key(b)));
    for (class, part) in (0..).zip(&parts) {
        part.iter().for_each(|&node| classes[node as usize] = class);
    }
    parts.iter().map(|part| part[0]).collect()
}

fn only<T: Copy>(nodes: &[u32], graph: &GameGraph<T>) -> GameGraph<T> {
    let mut kept = GameGraph::default();
    for &node in nodes {
        for player in Player::BOTH {
            kept.push_moves(graph.moves(node, player).iter().copied());
        }
    }
    kept
}
