//! The largest part of a table that two inequalities can cut out, and on which a formula holds.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::domain::{Combination, Constraint};
use super::series::Place;

/// A row's parameters, and whether the formula holds there.
pub type Tried = (Place, bool);

/// At most two inequalities that keep `seed` and as many other rows as can be, and no failing one.
/// Fewer and shorter ones come first.
pub fn best(rows: &[Tried], seed: &Place, sums: &[Combination]) -> Option<Vec<Constraint>> {
    let (holding, failing): (Vec<Tried>, Vec<Tried>) = rows.iter().partition(|it| it.1);
    if failing.is_empty() {
        return Some(Vec::new());
    }
    let (mut most, mut best) = (0, None);
    for &sum in sums {
        let least = failing.iter().map(|(at, _)| sum.at(at) + 1).max()?;
        let kept = holding.iter().filter(|(at, _)| sum.at(at) >= least).count();
        if sum.at(seed) >= least && kept > most {
            (most, best) = (kept, Some(vec![(sum, least)]));
        }
    }
    let mut rows = rows.to_vec();
    for (place, &first) in sums.iter().enumerate() {
        rows.sort_unstable_by_key(|(at, _)| Reverse(first.at(at)));
        for &second in &sums[..place] {
            let (kept, bounds) = best_of_two(&rows, seed, first, second);
            if kept > most {
                (most, best) = (kept, Some(vec![(second, bounds[1]), (first, bounds[0])]));
            }
        }
    }
    // Each bound is drawn in to the rows that it keeps.
    let best = best?;
    let is_kept = |at: &&Place| best.iter().all(|(sum, least)| sum.at(at) >= *least);
    let tight = |&(sum, _): &(Combination, i64)| {
        let kept = holding.iter().map(|(at, _)| at).filter(is_kept);
        Some(Constraint::AtLeast(sum, kept.map(|at| sum.at(at)).min()?))
    };
    best.iter().map(tight).collect()
}

/// The most rows that can be kept, with the two bounds. `rows` are in falling order of `first`.
/// As its bound falls to let in more rows, that of `second` must rise to shut out those that fail.
fn best_of_two(
    rows: &[Tried],
    seed: &Place,
    first: Combination,
    second: Combination,
) -> (usize, [i64; 2]) {
    let mut best = (0, [0, 0]);
    let mut least_second = i64::MIN;
    let mut kept = BinaryHeap::new();
    for level in rows.chunk_by(|a, b| first.at(&a.0) == first.at(&b.0)) {
        for (at, holds) in level {
            match holds {
                true => kept.push(Reverse(second.at(at))),
                false => least_second = least_second.max(second.at(at) + 1),
            }
        }
        if second.at(seed) < least_second {
            break;
        }
        while kept.peek().is_some_and(|lowest| lowest.0 < least_second) {
            kept.pop();
        }
        let least_first = first.at(&level[0].0);
        if least_first <= first.at(seed) && kept.len() > best.0 {
            best = (kept.len(), [least_first, least_second]);
        }
    }
    best
}
