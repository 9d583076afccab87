//! A game as numbered nodes, each with a list of moves for either player.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::game::Player;

/// A move leads to a `T`, which is the number of a node unless it is said otherwise.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct GameGraph<T = u32> {
    /// Where each list starts and ends: Left's of node 0, Right's of node 0, Left's of node 1, …
    bounds: Vec<usize>,
    targets: Vec<T>,
}

impl<T> Default for GameGraph<T> {
    fn default() -> Self {
        GameGraph {
            bounds: vec![0],
            targets: Vec::new(),
        }
    }
}

impl<T> GameGraph<T> {
    pub fn nodes(&self) -> u32 {
        ((self.bounds.len() - 1) / 2) as u32
    }

    pub fn count_of_moves(&self) -> usize {
        self.targets.len()
    }

    #[inline]
    pub fn moves(&self, node: u32, player: Player) -> &[T] {
        let list = 2 * node as usize + player as usize;
        &self.targets[self.bounds[list]..self.bounds[list + 1]]
    }

    #[inline]
    pub fn moves_of_both(&self, node: u32) -> &[T] {
        let list = 2 * node as usize;
        &self.targets[self.bounds[list]..self.bounds[list + 2]]
    }

    /// A node is added by two calls, with Left's moves and then with Right's.
    #[inline]
    pub fn push_moves(&mut self, targets: impl IntoIterator<Item = T>) {
        self.targets.extend(targets);
        self.bounds.push(self.targets.len());
    }

    /// Keeps so many nodes, and nothing of one that is half added.
    pub fn truncate(&mut self, nodes: u32) {
        self.bounds.truncate(2 * nodes as usize + 1);
        self.targets.truncate(self.bounds[self.bounds.len() - 1]);
    }
}

impl GameGraph {
    /// The moves among the nodes from `first` on, backwards. They are numbered from 0 in it.
    pub(super) fn reversed_from(&self, first: u32) -> GameGraph {
        let each_move = |visit: &mut dyn FnMut(u32, usize)| {
            for node in first..self.nodes() {
                for player in Player::BOTH {
                    for &next in self.moves(node, player).iter().filter(|&&it| it >= first) {
                        visit(node - first, 2 * (next - first) as usize + player as usize);
                    }
                }
            }
        };
        let mut bounds = vec![0; 2 * (self.nodes() - first) as usize + 1];
        each_move(&mut |_, list| bounds[list] += 1);
        for list in 1..bounds.len() {
            bounds[list] += bounds[list - 1];
        }
        // Each list is filled from its end, so that its bound comes down to its start.
        let mut targets = vec![0; bounds[bounds.len() - 1]];
        each_move(&mut |node, list| {
            bounds[list] -= 1;
            targets[bounds[list]] = node;
        });
        GameGraph { bounds, targets }
    }

    /// The strongly connected components among some nodes, each after those that it leads to. This
    /// is Tarjan's algorithm, with no recursion.
    pub(super) fn components(
        &self,
        nodes: Range<u32>,
        is_among: impl Fn(u32) -> bool,
    ) -> Vec<Vec<u32>> {
        const UNSEEN: usize = 0;
        const DONE: usize = usize::MAX;
        let place = |node: u32| (node - nodes.start) as usize;
        // For a node on the stack: the least height there that it is known to lead back to.
        let mut lowest = vec![UNSEEN; nodes.len()];
        let mut stack = Vec::new();
        let mut path = Vec::new();
        let mut components = Vec::new();
        for root in nodes.clone().filter(|&node| is_among(node)) {
            let mut entering = (lowest[place(root)] == UNSEEN).then_some(root);
            loop {
                if let Some(node) = entering.take() {
                    stack.push(node);
                    lowest[place(node)] = stack.len();
                    path.push((node, stack.len(), self.moves_of_both(node)));
                }
                let Some((node, height, untried)) = path.last_mut() else {
                    break;
                };
                match untried.first() {
                    Some(&next) if !nodes.contains(&next) || !is_among(next) => {
                        *untried = &untried[1..];
                    }
                    Some(&next) if lowest[place(next)] == UNSEEN => entering = Some(next),
                    Some(&next) => {
                        lowest[place(*node)] = lowest[place(*node)].min(lowest[place(next)]);
                        *untried = &untried[1..];
                    }
                    None => {
                        if lowest[place(*node)] == *height {
                            let component = stack.split_off(*height - 1);
                            component.iter().for_each(|&it| lowest[place(it)] = DONE);
                            components.push(component);
                        }
                        path.pop();
                    }
                }
            }
        }
        components
    }

    /// Whether play can go on for ever among the nodes from `first` on, with the players taking
    /// turns.
    pub(super) fn has_alternating_cycle(&self, first: u32) -> bool {
        // A turn is a node and its mover, by the place of that list of moves.
        let next_turns = |turn: usize| {
            let mover = Player::BOTH[turn % 2];
            let moves = self.moves(first + (turn / 2) as u32, mover).iter();
            let later = moves.filter_map(move |next| next.checked_sub(first));
            later.map(move |next| 2 * next as usize + mover.opponent() as usize)
        };
        let turns = 0..2 * (self.nodes() - first) as usize;
        let mut ways_in = vec![0usize; turns.len()];
        for next in turns.clone().flat_map(next_turns) {
            ways_in[next] += 1;
        }
        let mut sources = Vec::from_iter(turns.filter(|&turn| ways_in[turn] == 0));
        while let Some(turn) = sources.pop() {
            for next in next_turns(turn) {
                ways_in[next] -= 1;
                sources.extend((ways_in[next] == 0).then_some(next));
            }
        }
        ways_in.iter().any(|&count| count > 0)
    }
}

/// Numbers the nodes of a graph in the order in which they are met.
pub struct NodeNumbers<K> {
    keys: Vec<K>,
    numbers: HashTable<u32>,
}

impl<K> Default for NodeNumbers<K> {
    fn default() -> Self {
        NodeNumbers {
            keys: Vec::new(),
            numbers: HashTable::new(),
        }
    }
}

impl<K: Eq + Hash> NodeNumbers<K> {
    /// The caller keeps the count below 2³².
    #[inline]
    pub fn number(&mut self, key: K) -> u32 {
        let NodeNumbers { keys, numbers } = self;
        let hash = FxBuildHasher.hash_one(&key);
        if let Some(&known) = numbers.find(hash, |&it| keys[it as usize] == key) {
            return known;
        }
        let number = keys.len() as u32;
        keys.push(key);
        numbers.insert_unique(hash, number, |&it| {
            FxBuildHasher.hash_one(&keys[it as usize])
        });
        number
    }

    pub fn keys(&self) -> &[K] {
        &self.keys
    }

    pub fn truncate(&mut self, count: u32) {
        self.keys.truncate(count as usize);
        self.numbers.retain(|number| *number < count);
    }
}
