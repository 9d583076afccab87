//! The smallest separating set: exact set cover by branch and bound.

use super::Separator;
use super::separate::{Allowance, members};
use crate::game::partition::Partition;

/// The best separating set found, and what is proved about the minimum.
pub struct Smallest {
    pub contexts: Vec<usize>,
    /// No separating set is smaller than this. If it is the size of `contexts`, that set is a
    /// minimum.
    pub lower_bound: usize,
}

/// A set of contexts, one bit each.
type ContextSet = Vec<u64>;

struct CoverSearch<'a> {
    separator: &'a Separator<'a>,
    effort: Allowance,
}

impl Separator<'_> {
    /// Rules out each size in turn, from 1 up to that of a `known` separating set.
    pub fn smallest(&self, mut known: Vec<usize>) -> Smallest {
        // A context chosen early is often made needless by later ones.
        for place in (1..known.len()).rev() {
            let without = [&known[..place], &known[place + 1..]].concat();
            if self.curve(&without).last() == Some(&self.games) {
                known = without;
            }
        }
        let mut search = CoverSearch {
            separator: self,
            effort: Allowance(self.effort),
        };
        let mut lower_bound = known.len();
        for size in 1..known.len() {
            let mut chosen = vec![0];
            match search.complete(&self.start(), size - 1, self.every_context(), &mut chosen) {
                Some(false) => continue,
                Some(true) => known = chosen,
                None => {}
            }
            lower_bound = size;
            break;
        }
        Smallest {
            contexts: known,
            lower_bound,
        }
    }
}

impl CoverSearch<'_> {
    /// The allowed contexts that tell two games apart.
    fn telling<'b>(
        &'b self,
        (g, h): (usize, usize),
        allowed: &'b ContextSet,
    ) -> impl Iterator<Item = u64> + 'b {
        let words = self.separator.rows[g].iter().zip(&self.separator.rows[h]);
        let differences = words.map(|(g, h)| (g.0[0] ^ h.0[0]) | (g.0[1] ^ h.0[1]));
        differences
            .zip(allowed)
            .map(|(differ, allowed)| differ & allowed)
    }

    /// Whether `room` more allowed contexts can split all `classes`; if so they are added to
    /// `chosen`. `None` means that the search gave up.
    fn complete(
        &mut self,
        classes: &Partition,
        room: usize,
        mut allowed: ContextSet,
        chosen: &mut Vec<usize>,
    ) -> Option<bool> {
        let unsettled = classes.unsettled();
        let Some(largest) = unsettled.iter().map(Vec::len).max() else {
            return Some(true);
        };
        // A context has four outcomes, so it cuts a class into at most four.
        if largest > 4usize.saturating_pow(room as u32) {
            return Some(false);
        }
        let mut pairs = Vec::new();
        for class in &unsettled {
            self.effort
                .spend(class.len() * class.len() * (allowed.len() + 8))?;
            for (place, &g) in class.iter().enumerate() {
                pairs.extend(class[..place].iter().map(|&h| (g, h)));
            }
        }
        let tellers = |pair| self.telling(pair, &allowed).map(u64::count_ones);
        pairs.sort_by_cached_key(|&pair| tellers(pair).sum::<u32>());
        if self.disjoint_demands(&pairs, &allowed) > room {
            return Some(false);
        }
        // Some context of the set splits the hardest pair; the last context must split every pair.
        let mut candidates = allowed.clone();
        for &pair in &pairs[..if room == 1 { pairs.len() } else { 1 }] {
            candidates = self.telling(pair, &candidates).collect();
        }
        for context in members(&candidates) {
            self.effort.spend(40 * self.separator.games)?;
            allowed[context / 64] &= !(1 << (context % 64));
            chosen.push(context);
            let finer = self.separator.split(classes, context);
            if self.complete(&finer, room - 1, allowed.clone(), chosen)? {
                return Some(true);
            }
            chosen.pop();
        }
        Some(false)
    }

    /// The number of pairs found that have no telling context in common, and so need one each.
    fn disjoint_demands(&self, pairs: &[(usize, usize)], allowed: &ContextSet) -> usize {
        let mut used = vec![0; allowed.len()];
        let mut demands = 0;
        for &pair in pairs {
            let telling = || self.telling(pair, allowed);
            if telling().zip(&used).all(|(word, used)| word & used == 0) {
                for (word, used) in telling().zip(&mut used) {
                    *used |= word;
                }
                demands += 1;
            }
        }
        demands
    }
}
