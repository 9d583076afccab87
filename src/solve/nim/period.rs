//! Proving that the nim-sequence of an octal game is periodic.
//!
//! The theorem is Guy and Smith's. Let no move take more than `t` counters, and let `n₀ ≥ 1`. If
//! `G(n + p) = G(n)` for all `n` from `n₀` up to but not including `2n₀ + p + t`, then it holds for
//! all `n ≥ n₀`. The first period that it proves is the least, since the least one divides every
//! other and starts at the same heap.

use super::rule::HeapRule;
use super::sequence::NimSequence;
use crate::game::{Budget, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProvedPeriod {
    pub period: usize,
    /// The first heap from which it holds.
    pub from: usize,
    /// The last heap whose value the proof uses.
    pub last_heap: usize,
}

/// What the heaps up to some size show.
#[derive(Debug, PartialEq, Eq)]
pub struct Periodicity {
    pub proved: Option<ProvedPeriod>,
    pub largest_value: u32,
}

/// `None` if the theorem is not about such a game.
pub fn most_taken(rule: &HeapRule) -> Option<usize> {
    let HeapRule::Octal(digits) = rule else {
        return None;
    };
    Some(digits.iter().map(|it| it.0).max().unwrap_or(0) as usize)
}

/// The last heap of the next look for a period.
fn next_reach(reach: u32) -> u32 {
    reach + reach / 4 + 64
}

/// The nim-values of heaps, which are read off a period once one is proved.
pub struct NimValues {
    sequence: NimSequence,
    most_taken: Option<usize>,
    reach: u32,
    proved: Option<ProvedPeriod>,
}

impl NimValues {
    /// The rule must be [sorted](HeapRule::sorted).
    pub fn of(rule: &HeapRule) -> NimValues {
        NimValues {
            sequence: NimSequence::of(rule),
            most_taken: most_taken(rule),
            reach: 0,
            proved: None,
        }
    }

    /// Looks for a period among the heaps up to `reach`.
    fn look(&mut self, budget: &mut Budget, reach: u32) -> Result<()> {
        let values = self.sequence.up_to(budget, reach)?;
        self.proved = self.most_taken.and_then(|most| least_period(values, most));
        self.reach = reach;
        Ok(())
    }

    fn of_heap(&mut self, budget: &mut Budget, heap: u32) -> Result<u32> {
        while self.proved.is_none() && next_reach(self.reach) <= heap {
            self.look(budget, next_reach(self.reach))?;
        }
        let alike = match self.proved {
            Some(proved) => first_alike(heap as usize, proved.period, proved.from),
            None => heap as usize,
        };
        Ok(self.sequence.up_to(budget, alike as u32)?[alike])
    }

    pub fn of_heaps(&mut self, budget: &mut Budget, heaps: &[u32]) -> Result<u32> {
        let mut sum = 0;
        for &heap in heaps {
            sum ^= self.of_heap(budget, heap)?;
        }
        Ok(sum)
    }
}

/// The smallest heap that a period ties to this one.
pub fn first_alike(heap: usize, period: usize, from: usize) -> usize {
    heap.checked_sub(from)
        .map_or(heap, |past| from + past % period)
}

/// The rule must be [sorted](HeapRule::sorted).
pub fn search(rule: &HeapRule, budget: &mut Budget, last: u32) -> Result<Periodicity> {
    let mut known = NimValues::of(rule);
    while known.proved.is_none() && known.reach < last {
        known.look(budget, last.min(next_reach(known.reach)))?;
    }
    let values = known.sequence.up_to(budget, known.reach)?;
    Ok(Periodicity {
        proved: known.proved,
        largest_value: values.iter().copied().max().unwrap_or(0),
    })
}

/// This is the Z-algorithm, on the values from the last one back.
fn least_period(values: &[u32], most_taken: usize) -> Option<ProvedPeriod> {
    let length = values.len();
    let from_end = |distance: usize| values[length - 1 - distance];
    // For each shift, how many of the last values equal those that much earlier.
    let mut agreeing = vec![0; length / 2 + 1];
    let mut furthest = 0..0;
    for period in 1..agreeing.len() {
        let mut count = match furthest.contains(&period) {
            true => agreeing[period - furthest.start].min(furthest.end - period),
            false => 0,
        };
        while period + count < length && from_end(count) == from_end(period + count) {
            count += 1;
        }
        agreeing[period] = count;
        if period + count > furthest.end {
            furthest = period..period + count;
        }
        let from = length - period - count;
        let last_heap = 2 * from.max(1) + 2 * period + most_taken - 1;
        if last_heap < length {
            return Some(ProvedPeriod {
                period,
                from,
                last_heap,
            });
        }
    }
    None
}

/// The same from the definitions: every move of every heap, and every period in turn.
pub fn search_plainly(rule: &HeapRule, budget: &mut Budget, last: u32) -> Result<Periodicity> {
    let mut values: Vec<u32> = Vec::new();
    let mut proved = None;
    for heap in 0..=last {
        values.push(rule.next_nim_value(&values, budget)?);
        if heap.is_power_of_two() || heap == last {
            proved = most_taken(rule).and_then(|most| least_period_plainly(&values, most));
            if proved.is_some() {
                break;
            }
        }
    }
    Ok(Periodicity {
        proved,
        largest_value: values.into_iter().max().unwrap_or(0),
    })
}

fn least_period_plainly(values: &[u32], most_taken: usize) -> Option<ProvedPeriod> {
    (1..values.len()).find_map(|period| {
        let mut heaps = 0..values.len() - period;
        let last_exception = heaps.rfind(|&heap| values[heap] != values[heap + period]);
        let from = last_exception.map_or(0, |heap| heap + 1);
        let last_compared = 2 * from.max(1) + period + most_taken - 1;
        let last_heap = last_compared + period;
        values.get(last_heap).map(|_| ProvedPeriod {
            period,
            from,
            last_heap,
        })
    })
}
