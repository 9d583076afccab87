//! Proving a quotient infinite, by a sub-closure whose quotient is the integers.
//!
//! Sums that a sub-closure tells apart stay apart in the whole closure. Not every infinite quotient
//! has such a witness.

use std::collections::BTreeSet;

use super::certificate::{MOST_WEIGHT, Weighting};
use super::finite::FiniteSearch;
use super::generators::Generators;
use super::guess::Transition;
use super::{check, weights};
use crate::game::{Budget, Result};

/// The most generators in a witness.
const LARGEST_WITNESS: usize = 10;
/// The steps for seeing that a sub-closure is finite, and so no witness.
const STEPS_TO_RULE_OUT: u64 = 10_000;
/// The steps for finding the weights of one sub-closure.
const STEPS_TO_WEIGH: u64 = 2_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Infinite {
    /// The generators of the smallest sub-closure that was found to give the integers.
    pub witness: Vec<usize>,
    /// Of the whole closure if the witness's weights extend to it, or else of the witness.
    pub weighting: Weighting,
}

/// Tries the followers of one or two generators, fewest first.
pub fn find(budget: &mut Budget, generators: &Generators) -> Result<Option<Infinite>> {
    let followers = few_followers(generators);
    for size in 2..=LARGEST_WITNESS {
        for members in unions_of_size(budget, &followers, size)? {
            let among = generators.among(&members);
            budget.spend(size)?;
            let rule_out = |budget: &mut Budget| FiniteSearch::new(&among).finish(budget);
            if budget.with_part(STEPS_TO_RULE_OUT, rule_out).is_ok() {
                continue;
            }
            let weigh = |budget: &mut Budget| weights::find(budget, &among);
            if let Ok(Some(proved)) = budget.with_part(STEPS_TO_WEIGH, weigh) {
                return Ok(Some(in_whole_closure(budget, generators, members, proved)));
            }
        }
    }
    Ok(None)
}

/// For each generator that could be in a witness: itself, and the generators that play leads to.
fn few_followers(generators: &Generators) -> Vec<BTreeSet<usize>> {
    let mut followers: Vec<Option<BTreeSet<usize>>> = Vec::new();
    for generator in 0..generators.len() {
        let mut parts = generators.parts_of_options(generator);
        let own = parts.try_fold(BTreeSet::from([generator]), |own, part| {
            Some(&own | followers[part].as_ref()?).filter(|it| it.len() <= LARGEST_WITNESS)
        });
        followers.push(own);
    }
    followers.into_iter().flatten().collect()
}

fn unions_of_size(
    budget: &mut Budget,
    sets: &[BTreeSet<usize>],
    size: usize,
) -> Result<BTreeSet<Vec<usize>>> {
    let small: Vec<_> = sets.iter().filter(|set| set.len() <= size).collect();
    let mut unions = BTreeSet::new();
    for (place, first) in small.iter().enumerate() {
        budget.spend(size * (place + 1))?;
        let with_earlier = small[..=place].iter().map(|second| first.union(second));
        let sized = with_earlier.filter(|union| union.clone().count() == size);
        unions.extend(sized.map(|union| union.copied().collect()));
    }
    Ok(unions)
}

fn in_whole_closure(
    budget: &mut Budget,
    generators: &Generators,
    witness: Vec<usize>,
    (mut weighting, contexts): weights::Proved,
) -> Infinite {
    let mut weights = vec![None; generators.len()];
    for (&member, &weight) in witness.iter().zip(&weighting.weights) {
        weights[member] = weight;
    }
    weighting.weights = weights;
    let whole = extended(budget, generators, &weighting, &contexts);
    Infinite {
        witness,
        weighting: whole.ok().flatten().unwrap_or(weighting),
    }
}

/// The same outcomes with a weight for every generator, if that can be proved.
fn extended(
    budget: &mut Budget,
    generators: &Generators,
    of_witness: &Weighting,
    contexts: &[Transition<i64>],
) -> Result<Option<Weighting>> {
    let mut weights: Vec<i64> = Vec::new();
    let mut largest = 0;
    for (options, &known) in generators.0.iter().zip(&of_witness.weights) {
        let unplaced = Transition::of_generator(of_witness, 0, options, |part| weights[part]);
        let candidates = known.map_or(-MOST_WEIGHT..=MOST_WEIGHT, |weight| weight..=weight);
        let Some(placed) = unplaced.with_fitting_image(budget, of_witness, candidates, contexts)?
        else {
            return Ok(None);
        };
        largest = placed.image.unsigned_abs().max(largest);
        weights.push(placed.image);
    }
    // The checker's work grows with the number of totals, and with their size.
    let totals = (largest as usize + 1) * (largest as usize + of_witness.outcomes.len());
    budget.spend(generators.len() * totals + totals.pow(2))?;
    let whole = Weighting {
        weights: weights.into_iter().map(Some).collect(),
        ..of_witness.clone()
    };
    let is_proved = check::weighting(&generators.0, &whole).is_ok();
    Ok(is_proved.then_some(whole))
}
