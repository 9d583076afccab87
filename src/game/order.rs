//! The width of a finite partial order.

use super::partition::Partition;
use super::with_stack_room;

/// A largest antichain, with the proof that none is larger: a cover by as many chains (Dilworth).
pub struct Width {
    /// For each element, the chain that holds it, numbered by first appearance.
    pub chain: Vec<usize>,
    /// For each element, whether it is in the antichain.
    pub in_antichain: Vec<bool>,
}

/// The width of the order in which `above[i]` lists every element strictly above `i`.
///
/// A maximum matching of elements to their successors gives the chains, and the elements that a
/// last, failed search reaches only as predecessors give the antichain (König).
pub fn width(above: &[Vec<usize>]) -> Width {
    let count = above.len();
    let mut matching = Matching {
        above,
        below: vec![None; count],
        reached: vec![false; count],
    };
    let mut tops = Vec::new();
    for element in 0..count {
        matching.reached.fill(false);
        if !matching.augment(element) {
            tops.push(element);
        }
    }
    matching.reached.fill(false);
    let mut searched = vec![false; count];
    let mut top_of = vec![0; count];
    for &top in &tops {
        matching.augment(top);
        searched[top] = true;
        std::iter::successors(Some(top), |&element| matching.below[element])
            .for_each(|element| top_of[element] = top);
    }
    for element in (0..count).filter(|&element| matching.reached[element]) {
        searched[matching.below[element].expect("the matching is maximum")] = true;
    }
    let in_antichain = (0..count)
        .map(|element| searched[element] && !matching.reached[element])
        .collect();
    Width {
        chain: Partition::by_key(top_of).into_classes(),
        in_antichain,
    }
}

struct Matching<'a> {
    above: &'a [Vec<usize>],
    below: Vec<Option<usize>>,
    reached: Vec<bool>,
}

impl Matching<'_> {
    fn augment(&mut self, element: usize) -> bool {
        let mut above = self.above[element].iter().copied();
        let free = above.clone().find(|&next| self.below[next].is_none());
        let can_be_freed = |&next: &usize| {
            !std::mem::replace(&mut self.reached[next], true)
                && self.below[next].is_some_and(|rival| with_stack_room(|| self.augment(rival)))
        };
        let next = free.or_else(|| above.find(can_be_freed));
        if let Some(next) = next {
            self.below[next] = Some(element);
        }
        next.is_some()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_antichain_and_the_chains_prove_each_other() {
        for seed in 0..300 {
            // Sets of bits under inclusion.
            let mut random = fastrand::Rng::with_seed(seed);
            let sets: Vec<u8> = (0..64).filter(|_| random.u32(..3) == 0).collect();
            let below = |a: usize, b: usize| a != b && sets[a] & sets[b] == sets[a];
            let above: Vec<Vec<usize>> = (0..sets.len())
                .map(|a| (0..sets.len()).filter(|&b| below(a, b)).collect())
                .collect();
            let width = super::width(&above);
            for (a, b) in (0..sets.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let comparable = below(a, b) || below(b, a);
                assert!(comparable || width.chain[a] != width.chain[b]);
                assert!(!(comparable && width.in_antichain[a] && width.in_antichain[b]));
            }
            assert_eq!(
                width.in_antichain.iter().filter(|&&inside| inside).count(),
                width.chain.iter().max().map_or(0, |last| last + 1)
            );
        }
    }
}
