//! The generalised Grundy values of an impartial game, after Smith, and Fraenkel and Perl.

use std::collections::BTreeSet;
use std::fmt;

use super::{GameGraph, LoopyOutcome, PlayResult};
use crate::game::{Budget, ByPlayer, Outcome, Player, Result};

/// Both players have the same moves.
const EITHER: Player = Player::Left;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grundy {
    /// The game equals a Nim heap of this size.
    Finite(u32),
    /// It equals no heap. These are the heaps that its options equal.
    Infinite(BTreeSet<u32>),
}

impl Grundy {
    pub(super) fn of_node(graph: &GameGraph, heaps: &[Option<u32>], node: u32) -> Grundy {
        let options = graph.moves(node, EITHER).iter();
        match heaps[node as usize] {
            Some(heap) => Grundy::Finite(heap),
            None => Grundy::Infinite(options.filter_map(|&it| heaps[it as usize]).collect()),
        }
    }

    pub fn plus(&self, other: &Grundy) -> Grundy {
        match (self, other) {
            (Grundy::Finite(m), Grundy::Finite(n)) => Grundy::Finite(m ^ n),
            (Grundy::Finite(n), Grundy::Infinite(exits))
            | (Grundy::Infinite(exits), Grundy::Finite(n)) => {
                Grundy::Infinite(exits.iter().map(|exit| exit ^ n).collect())
            }
            (Grundy::Infinite(_), Grundy::Infinite(_)) => Grundy::Infinite(BTreeSet::new()),
        }
    }

    pub fn outcome(&self) -> LoopyOutcome {
        match self {
            Grundy::Finite(0) => Outcome::P.into(),
            Grundy::Infinite(exits) if !exits.contains(&0) => {
                LoopyOutcome(ByPlayer([PlayResult::Draw; 2]))
            }
            Grundy::Finite(_) | Grundy::Infinite(_) => Outcome::N.into(),
        }
    }
}

impl fmt::Display for Grundy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Grundy::Finite(heap) => write!(f, "{heap}"),
            Grundy::Infinite(exits) => {
                let exits = Vec::from_iter(exits.iter().map(u32::to_string));
                write!(f, "inf({})", exits.join(" "))
            }
        }
    }
}

/// Adds the finite values of the nodes that are not in the list yet. No earlier node may lead to
/// them.
pub(super) fn extend_heaps(
    graph: &GameGraph,
    heaps: &mut Vec<Option<u32>>,
    budget: &mut Budget,
) -> Result<()> {
    let first = heaps.len() as u32;
    heaps.resize(graph.nodes() as usize, None);
    let mut candidates = Vec::new();
    for node in graph.components(first..graph.nodes(), |_| true).concat() {
        heaps[node as usize] = mex_if_all_are_finite(graph.moves(node, EITHER), heaps);
        if heaps[node as usize].is_none() {
            candidates.push(node);
        }
    }
    let backwards = graph.reversed_from(first);
    let mut heap = 0;
    while !candidates.is_empty() {
        budget.spend(backwards.nodes() as usize + backwards.count_of_moves() / 2)?;
        label_with(heap, (graph, &backwards), &mut candidates, heaps);
        heap += 1;
    }
    Ok(())
}

fn mex_if_all_are_finite(options: &[u32], heaps: &[Option<u32>]) -> Option<u32> {
    let mut is_taken = vec![false; options.len() + 1];
    for &option in options {
        if let Some(is_taken) = is_taken.get_mut(heaps[option as usize]? as usize) {
            *is_taken = true;
        }
    }
    Some(is_taken.iter().position(|&it| !it)? as u32)
}

/// Each candidate has an option of every smaller value. It takes this one if it has no such option,
/// and every option with no value yet has one. It stays a candidate if it has such an option.
fn label_with(
    heap: u32,
    (graph, backwards): (&GameGraph, &GameGraph),
    candidates: &mut Vec<u32>,
    heaps: &mut [Option<u32>],
) {
    let first = graph.nodes() - backwards.nodes();
    let place = |node: u32| (node - first) as usize;
    let parents = |node: u32| {
        backwards
            .moves(node - first, EITHER)
            .iter()
            .map(|it| it + first)
    };
    let has_option = |node: u32| {
        let mut options = graph.moves(node, EITHER).iter();
        options.any(|&option| heaps[option as usize] == Some(heap))
    };
    let mut can_reach = Vec::from_iter((first..graph.nodes()).map(has_option));
    // For each candidate: its options that have no value, and no move to this one.
    let mut escapes = vec![usize::MAX; can_reach.len()];
    for &node in candidates.iter() {
        let is_escape = |&&option: &&u32| match heaps[option as usize] {
            Some(_) => false,
            None if option < first => !has_option(option),
            None => !can_reach[place(option)],
        };
        escapes[place(node)] = graph.moves(node, EITHER).iter().filter(is_escape).count();
    }
    let mut ready = Vec::from_iter(
        candidates
            .iter()
            .copied()
            .filter(|&it| escapes[place(it)] == 0),
    );
    while let Some(node) = ready.pop() {
        if can_reach[place(node)] {
            continue;
        }
        heaps[node as usize] = Some(heap);
        for parent in parents(node) {
            let could_reach = std::mem::replace(&mut can_reach[place(parent)], true);
            if !could_reach && heaps[parent as usize].is_none() {
                for grandparent in parents(parent) {
                    escapes[place(grandparent)] -= 1;
                    if escapes[place(grandparent)] == 0 {
                        ready.push(grandparent);
                    }
                }
            }
        }
    }
    candidates.retain(|&node| can_reach[place(node)]);
}
