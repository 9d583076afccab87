//! The games whose sums make up a closure.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::game::{ByPlayer, Form, Forms, Player};

/// The places of some generators, in order and perhaps repeated. The empty sum is the empty game.
pub type GeneratorSum = SmallVec<[usize; 2]>;

/// Each player's options in one generator, in order.
pub type GeneratorOptions = ByPlayer<Vec<GeneratorSum>>;

/// Games in such an order that every option is a sum of earlier ones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Generators(pub Vec<GeneratorOptions>);

impl Generators {
    /// `trees` has every nonempty follower of its members, and is in order of height.
    pub fn of_trees(forms: &Forms, trees: &[Form]) -> Generators {
        let places: FxHashMap<Form, usize> = trees.iter().copied().zip(0..).collect();
        let as_sum = |option: &Form| GeneratorSum::from_iter(places.get(option).copied());
        let mut generators = Generators::default();
        for &tree in trees {
            generators.push(ByPlayer::new(|player| {
                let options = forms.options(tree, player);
                options.iter().map(as_sum).collect()
            }));
        }
        generators
    }

    /// Adds a generator, whose options may come in any order.
    pub fn push(&mut self, mut options: GeneratorOptions) {
        for side in &mut options.0 {
            side.iter_mut().for_each(|sum| sum.sort_unstable());
            side.sort_unstable();
            side.dedup();
        }
        self.0.push(options);
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_impartial(&self) -> bool {
        let is_alike = |options: &GeneratorOptions| options[Player::Left] == options[Player::Right];
        self.0.iter().all(is_alike)
    }

    /// The generators that are parts of this one's options, with repeats.
    pub fn parts_of_options(&self, generator: usize) -> impl Iterator<Item = usize> {
        self.0[generator].0.iter().flatten().flatten().copied()
    }

    /// Only these, renumbered. They are in order, and include the parts of their options.
    pub fn among(&self, members: &[usize]) -> Generators {
        let new_place = |part: &usize| members.partition_point(|member| member < part);
        let renumbered = |sum: &GeneratorSum| sum.iter().map(new_place).collect();
        let options = |&member: &usize| {
            ByPlayer::new(|player| self.0[member][player].iter().map(renumbered).collect())
        };
        Generators(members.iter().map(options).collect())
    }
}
