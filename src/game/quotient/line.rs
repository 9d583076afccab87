//! Outcomes as a function of an integer weight.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::certificate::Weighting;
use super::generators::Generators;
use super::guess::{Model, Transition};
use crate::game::{Budget, Outcome, Result};

/// The outcomes of the weights this far either way are found before a period is guessed.
const SAMPLED: i64 = 48;

/// The integers, with the outcomes that have been found.
#[derive(Default)]
struct SampledLine(BTreeMap<i64, Outcome>);

impl Model for SampledLine {
    type Element = i64;

    fn add(&self, a: i64, b: i64) -> i64 {
        a + b
    }

    fn outcome(&self, weight: i64) -> Outcome {
        self.0[&weight]
    }
}

impl Model for Weighting {
    type Element = i64;

    fn add(&self, a: i64, b: i64) -> i64 {
        a + b
    }

    fn outcome(&self, weight: i64) -> Outcome {
        let listed = self.listed();
        let nearer = match weight {
            _ if weight > listed => listed - (listed - weight).rem_euclid(self.period),
            _ if weight < -listed => (weight + listed).rem_euclid(self.period) - listed,
            _ => weight,
        };
        self.outcomes[(nearer + listed) as usize]
    }
}

impl Weighting {
    /// The outcomes that these weights must have if they are right, and a sum of each weight near
    /// 0. They have both signs and no common divisor.
    pub(super) fn guess(
        budget: &mut Budget,
        generators: &Generators,
        weights: &[i64],
    ) -> Result<(Weighting, Vec<Transition<i64>>)> {
        let (sampled, sums) = shortest_sums(budget, generators, weights)?;
        let needed_with = |period: i64| {
            let breaks = |weight: i64| {
                sampled.outcome(weight) != sampled.outcome(weight - weight.signum() * period)
            };
            let last_break = (period..=SAMPLED).rfind(|&it| breaks(it) || breaks(-it));
            (last_break.unwrap_or(period), period)
        };
        let choices = (2..=SAMPLED / 2).map(needed_with);
        let size = |(listed, period): (i64, i64)| listed + period;
        let (listed, period) = choices.fold(needed_with(1), |best, choice| {
            std::cmp::min_by_key(best, choice, |&it| size(it))
        });
        let weighting = Weighting {
            weights: weights.iter().copied().map(Some).collect(),
            outcomes: (-listed..=listed).map(|it| sampled.outcome(it)).collect(),
            period,
        };
        Ok((weighting, sums))
    }

    /// The largest weight whose outcome is listed.
    pub fn listed(&self) -> i64 {
        (self.outcomes.len() / 2) as i64
    }

    /// Such as `0: N; 1, 2, ...: (R); -1, -2, ...: (PRN)`. What is in brackets repeats.
    pub fn formula(&self) -> String {
        let zero = self.outcome(0);
        let [above, below] = [1, -1].map(|direction| self.tail(direction));
        format!("0: {zero}; 1, 2, ...: {above}; -1, -2, ...: {below}")
    }

    /// One side may have a shorter period than the two have in common.
    fn tail(&self, direction: i64) -> String {
        let at = |distance: i64| self.outcome(direction * distance).letter();
        let far = self.listed();
        let is_period = |&step: &i64| (far..far + self.period).all(|it| at(it) == at(it + step));
        let period = (1..self.period).find(is_period).unwrap_or(self.period);
        let last_exception = (1..=far).rfind(|&it| at(it) != at(it + period));
        let start = last_exception.unwrap_or(0) + 1;
        let prefix: String = (1..start).map(at).collect();
        let cycle: String = (start..start + period).map(at).collect();
        format!("{prefix}({cycle})")
    }
}

/// For each weight in turn, the sum in which play is shortest, and its outcome. An option is
/// shorter, so the outcome of its weight is known by then.
fn shortest_sums(
    budget: &mut Budget,
    generators: &Generators,
    weights: &[i64],
) -> Result<(SampledLine, Vec<Transition<i64>>)> {
    let mut sampled = SampledLine::default();
    let mut lengths: Vec<u64> = Vec::new();
    let mut parts = Vec::new();
    for (options, &weight) in generators.0.iter().zip(weights) {
        let of_options = options.0.iter().flatten();
        let longest = of_options.map(|sum| sum.iter().map(|&part| lengths[part]).sum());
        lengths.push(1 + longest.max().unwrap_or(0));
        parts.push(Transition::of_generator(&sampled, weight, options, |it| {
            weights[it]
        }));
    }
    let mut sums = vec![Transition::default()];
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    let mut near_zero = Vec::new();
    while near_zero.len() <= 2 * SAMPLED as usize {
        let Reverse((length, place)) = queue.pop().expect("the weights reach every integer");
        let sum = std::mem::take(&mut sums[place]);
        if sampled.0.contains_key(&sum.image) {
            continue;
        }
        budget.spend(parts.len() * (2 + sum.option_count()))?;
        let outcome = sum.outcome_beside(&sampled, &Transition::default());
        sampled.0.insert(sum.image, outcome);
        for (part, part_length) in parts.iter().zip(&lengths) {
            queue.push(Reverse((length + part_length, sums.len())));
            sums.push(sum.plus(&sampled, part));
        }
        if sum.image.abs() <= SAMPLED {
            near_zero.push(sum);
        }
    }
    Ok((sampled, near_zero))
}
