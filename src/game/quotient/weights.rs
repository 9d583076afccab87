//! Finding integer weights for a few generators, by backtracking against the outcomes of small sums.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::certificate::Weighting;
use super::check;
use super::generators::Generators;
use super::guess::Transition;
use crate::game::{Budget, ByPlayer, Outcome, Player, Result, with_stack_room};

/// The largest weight that is tried, either way.
const LARGEST_TRIED: i64 = 8;
/// The most parts in a sum against which weights are tried.
const MOST_PARTS: usize = 5;
/// What the checker takes for weights that are this small.
const STEPS_OF_A_CHECK: usize = 2000;

/// How many copies of each generator a sum has.
type Copies = SmallVec<[u16; 12]>;

/// A weighting that the checker has accepted, and a sum of each weight near 0.
pub type Proved = (Weighting, Vec<Transition<i64>>);

pub fn find(budget: &mut Budget, generators: &Generators) -> Result<Option<Proved>> {
    let mut search = WeightSearch {
        generators,
        samples: samples(budget, generators)?,
        weights: Vec::new(),
    };
    let empty_sum = FxHashMap::from_iter([(0, Outcome::N)]);
    for largest in 1..=LARGEST_TRIED {
        if let Some(proved) = search.complete(budget, largest, &empty_sum)? {
            return Ok(Some(proved));
        }
    }
    Ok(None)
}

/// For each generator, the small sums of which it is the last part, with their outcomes.
fn samples(budget: &mut Budget, generators: &Generators) -> Result<Vec<Vec<(Copies, Outcome)>>> {
    let mut samples = vec![Vec::new(); generators.len()];
    let mut played = FxHashMap::default();
    let mut shorter = vec![(Copies::from_elem(0, generators.len()), 0)];
    for _ in 0..MOST_PARTS {
        for (sum, last_part) in std::mem::take(&mut shorter) {
            for (part, samples) in samples.iter_mut().enumerate().skip(last_part) {
                let mut longer = sum.clone();
                longer[part] += 1;
                let outcome = play(budget, generators, &longer, &mut played)?;
                samples.push((longer.clone(), outcome));
                shorter.push((longer, part));
            }
        }
    }
    Ok(samples)
}

fn play(
    budget: &mut Budget,
    generators: &Generators,
    sum: &Copies,
    played: &mut FxHashMap<Copies, Outcome>,
) -> Result<Outcome> {
    if let Some(&known) = played.get(sum) {
        return Ok(known);
    }
    let wins = ByPlayer::try_new(|player: Player| {
        let mut has_move = false;
        for part in (0..sum.len()).filter(|&part| sum[part] > 0) {
            for option in &generators.0[part][player] {
                budget.spend(2)?;
                has_move = true;
                let mut next = sum.clone();
                next[part] -= 1;
                option.iter().for_each(|&left| next[left] += 1);
                let outcome = with_stack_room(|| play(budget, generators, &next, played))?;
                if !outcome.wins_moving_first(player.opponent()) {
                    return Ok(true);
                }
            }
        }
        Ok(!has_move)
    })?;
    let outcome = Outcome::from_first_wins(wins);
    played.insert(sum.clone(), outcome);
    Ok(outcome)
}

struct WeightSearch<'a> {
    generators: &'a Generators,
    samples: Vec<Vec<(Copies, Outcome)>>,
    /// Those of the first generators.
    weights: Vec<i64>,
}

impl WeightSearch<'_> {
    /// Tries the weights up to `largest` for the generators that have none. `outcomes` are those
    /// that the samples of the others give to each weight.
    fn complete(
        &mut self,
        budget: &mut Budget,
        largest: i64,
        outcomes: &FxHashMap<i64, Outcome>,
    ) -> Result<Option<Proved>> {
        if self.weights.len() == self.generators.len() {
            return self.prove(budget, largest);
        }
        for weight in self.choices(largest) {
            self.weights.push(weight);
            if let Some(outcomes) = self.with_samples_of_last(budget, outcomes)?
                && let Some(proved) = self.complete(budget, largest, &outcomes)?
            {
                return Ok(Some(proved));
            }
            self.weights.pop();
        }
        Ok(None)
    }

    /// Negating every weight changes nothing, so the first that is not 0 has a fixed sign: that of
    /// a player who can move in it. The game 1 then weighs 1, and −1 weighs −1.
    fn choices(&self, largest: i64) -> Vec<i64> {
        let left = &self.generators.0[self.weights.len()][Player::Left];
        let sign = if left.is_empty() { -1 } else { 1 };
        let least = match self.weights.iter().all(|&weight| weight == 0) {
            true => 0,
            false => -largest,
        };
        (least..=largest).map(|weight| sign * weight).collect()
    }

    /// `None` if two sums of one weight differ in outcome.
    fn with_samples_of_last(
        &self,
        budget: &mut Budget,
        outcomes: &FxHashMap<i64, Outcome>,
    ) -> Result<Option<FxHashMap<i64, Outcome>>> {
        let mut outcomes = outcomes.clone();
        for (sum, outcome) in &self.samples[self.weights.len() - 1] {
            budget.spend(1)?;
            let parts = sum.iter().zip(&self.weights);
            let weight = parts.map(|(&copies, weight)| i64::from(copies) * weight);
            if outcomes.entry(weight.sum()).or_insert(*outcome) != outcome {
                return Ok(None);
            }
        }
        Ok(Some(outcomes))
    }

    fn prove(&self, budget: &mut Budget, largest: i64) -> Result<Option<Proved>> {
        let weights = || self.weights.iter();
        let is_new = weights().any(|weight| weight.abs() == largest);
        let has_both_signs = weights().any(|&it| it > 0) && weights().any(|&it| it < 0);
        let has_divisor = (2..=largest).any(|divisor| weights().all(|it| it % divisor == 0));
        if !is_new || !has_both_signs || has_divisor {
            return Ok(None);
        }
        let guessed = Weighting::guess(budget, self.generators, &self.weights)?;
        budget.spend(STEPS_OF_A_CHECK)?;
        let is_proved = check::weighting(&self.generators.0, &guessed.0).is_ok();
        Ok(is_proved.then_some(guessed))
    }
}
