//! At most 64 trees, with sets and short sums of them that each fit in a word.

use crate::game::quotient::Generators;
use crate::game::{ByPlayer, Player};

/// The empty game is 0, and each generator is one more than its place.
pub type Follower = u8;
pub const EMPTY: Follower = 0;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Set(u64);

impl Set {
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has(self, tree: Follower) -> bool {
        self.0 >> tree & 1 == 1
    }

    pub fn with(self, tree: Follower) -> Set {
        Set(self.0 | 1 << tree)
    }

    pub fn without(self, tree: Follower) -> Set {
        Set(self.0 & !(1 << tree))
    }

    pub fn union(self, other: Set) -> Set {
        Set(self.0 | other.0)
    }

    pub fn within(self, other: Set) -> Set {
        Set(self.0 & other.0)
    }

    pub fn outside(self, other: Set) -> Set {
        Set(self.0 & !other.0)
    }

    /// This tree and the later ones.
    pub fn starting_at(self, tree: Follower) -> Set {
        Set(self.0 >> tree << tree)
    }

    pub fn trees(mut self) -> impl Iterator<Item = Follower> {
        std::iter::from_fn(move || {
            let first = (!self.is_empty()).then(|| self.0.trailing_zeros() as Follower)?;
            self = self.without(first);
            Some(first)
        })
    }
}

impl FromIterator<Follower> for Set {
    fn from_iter<Trees: IntoIterator<Item = Follower>>(trees: Trees) -> Set {
        trees.into_iter().fold(Set::default(), Set::with)
    }
}

/// Up to eight parts, a byte each, with the latest in the lowest byte.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ShortSum(u64);

impl ShortSum {
    pub fn of(tree: Follower) -> ShortSum {
        ShortSum(tree.into())
    }

    fn split_latest(self) -> (Follower, ShortSum) {
        (self.0 as Follower, ShortSum(self.0 >> Follower::BITS))
    }

    fn with_latest(self, tree: Follower) -> ShortSum {
        assert!(self.0.leading_zeros() >= Follower::BITS, "a ninth part");
        ShortSum(self.0 << Follower::BITS | u64::from(tree))
    }

    pub fn plus(self, tree: Follower) -> ShortSum {
        match self.split_latest() {
            _ if tree == EMPTY => self,
            (latest, others) if latest > tree => others.plus(tree).with_latest(latest),
            _ => self.with_latest(tree),
        }
    }

    /// `part` must be one of its parts.
    pub fn minus(self, part: Follower) -> ShortSum {
        match self.split_latest() {
            (latest, others) if latest > part => others.minus(part).with_latest(latest),
            (_, others) => others,
        }
    }

    pub fn parts(self) -> impl Iterator<Item = Follower> {
        let bytes = self.0.to_le_bytes();
        bytes.into_iter().take_while(|&part| part != EMPTY)
    }

    pub fn distinct_parts(self) -> Set {
        self.parts().collect()
    }
}

/// The followers of a position, less those that are proved equal to earlier ones.
pub struct Games {
    options: Vec<ByPlayer<Set>>,
    heights: Vec<usize>,
    /// The trees that a context may have.
    pub generators: Set,
    /// The trees in which each player has no move.
    pub ends: ByPlayer<Set>,
}

impl Games {
    /// `None` if they are too many, or if some move leaves two parts.
    pub fn of(generators: &Generators) -> Option<Games> {
        if generators.len() >= u64::BITS as usize {
            return None;
        }
        let mut options = vec![ByPlayer::default()];
        for generator in &generators.0 {
            let side = |player| {
                let trees = generator[player].iter().map(|sum| match sum[..] {
                    [] => Ok(EMPTY),
                    [part] => Ok(part as Follower + 1),
                    _ => Err(()),
                });
                trees.collect::<Result<Set, ()>>()
            };
            options.push(ByPlayer::try_new(side).ok()?);
        }
        let trees = 0..options.len() as Follower;
        let has_no_move = |player, tree: Follower| options[usize::from(tree)][player].is_empty();
        let ends = |player| Set::from_iter(trees.clone().filter(|&it| has_no_move(player, it)));
        Some(Games {
            heights: heights(&options),
            generators: trees.clone().skip(1).collect(),
            ends: ByPlayer::new(ends),
            options,
        })
    }

    pub fn options(&self, tree: Follower, player: Player) -> Set {
        self.options[usize::from(tree)][player]
    }

    /// Each of the `parts`, with each of the player's options in it.
    pub fn moves(&self, parts: Set, player: Player) -> impl Iterator<Item = (Follower, Follower)> {
        parts.trees().flat_map(move |part| {
            let options = self.options(part, player).trees();
            options.map(move |option| (part, option))
        })
    }

    pub fn has_no_move(&self, parts: Set, player: Player) -> bool {
        parts.outside(self.ends[player]).is_empty()
    }

    /// The total of the parts' heights, which every move lowers.
    pub fn height(&self, sum: ShortSum) -> usize {
        sum.parts().map(|it| self.heights[usize::from(it)]).sum()
    }

    /// These, and the generators that play leads to.
    pub fn with_followers(&self, mut set: Set) -> Set {
        for (tree, options) in self.options.iter().enumerate().rev() {
            if set.has(tree as Follower) {
                set = options.0.into_iter().fold(set, Set::union);
            }
        }
        set.without(EMPTY)
    }

    /// Puts a tree in place of a later one that is equal to it. That changes no sum's outcome.
    pub fn merge(&mut self, earlier: Follower, later: Follower) {
        for side in self.options.iter_mut().flat_map(|it| &mut it.0) {
            if side.has(later) {
                *side = side.without(later).with(earlier);
            }
        }
        self.generators = self.generators.without(later);
        self.heights = heights(&self.options);
    }
}

/// Only the empty game has height 0.
fn heights(options: &[ByPlayer<Set>]) -> Vec<usize> {
    let mut heights = vec![0];
    for ByPlayer([left, right]) in &options[1..] {
        let of_options = left.union(*right).trees();
        let tallest = of_options.map(|it| heights[usize::from(it)]).max();
        heights.push(1 + tallest.unwrap_or(0));
    }
    heights
}
