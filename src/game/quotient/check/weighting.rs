//! That the quotient of the generators that have weights is the integers.
//!
//! Let outcomes be listed to ±t and repeat with period p beyond, and let V bound the weights of
//! generators and options. Beyond ±(t + 2V), the parts that are good at a total depend only on its
//! remainder modulo p. Beyond ±(V² + V), whether given weights add up to a total depends only on
//! its remainder modulo their greatest common divisor, which is at most V. So a condition that
//! fails at any total fails at one within ±(t + V(V + p + 3)).

use std::collections::BTreeSet;

use super::{Refusal, options_come_earlier, require};
use crate::game::quotient::certificate::{MOST_LISTED_WEIGHT, MOST_WEIGHT, Weighting};
use crate::game::quotient::generators::GeneratorOptions;
use crate::game::{Outcome, Player};

/// A generator's weight, and those of each player's options.
type GeneratorWeights = (i64, [BTreeSet<i64>; 2]);

pub fn weighting(generators: &[GeneratorOptions], weighting: &Weighting) -> Result<(), Refusal> {
    options_come_earlier(generators)?;
    let parts = parts(generators, &weighting.weights)?;
    let listed = (weighting.outcomes.len() / 2) as i64;
    let period = weighting.period;
    let is_well_formed = weighting.outcomes.len() % 2 == 1
        && listed <= MOST_LISTED_WEIGHT
        && (1..=listed).contains(&period);
    require(is_well_formed, || {
        format!(
            "its outcomes must run from -t to t, for a t from the period to {MOST_LISTED_WEIGHT}"
        )
    })?;
    let outcome = |total: i64| {
        let beyond = (total.abs() - listed).max(0);
        let nearer = total - total.signum() * period * ((beyond + period - 1) / period);
        weighting.outcomes[(nearer + listed) as usize]
    };

    let weights = BTreeSet::from_iter(parts.iter().map(|part| part.0));
    require(adds_up_to(1, &weights) && adds_up_to(-1, &weights), || {
        "its weights do not add up to every integer".to_owned()
    })?;
    // Otherwise two integers would be equivalent, and the quotient finite.
    let mut near_zero = -listed - period..=listed;
    require(
        near_zero.any(|it| outcome(it) != outcome(it + period)),
        || "its outcomes are periodic throughout".to_owned(),
    )?;

    let of_options = parts.iter().flat_map(|part| part.1.iter().flatten());
    let largest = of_options.chain(&weights).fold(0, |a, b| b.abs().max(a));
    let bound = listed + largest * (largest + period + 3);
    for player in Player::BOTH {
        for total in -bound..=bound {
            claim_holds(player, total, &parts, &outcome)?;
        }
    }
    Ok(())
}

/// That the generators of `witness` give the integers by themselves, with the same weights.
pub fn witness(
    generators: &[GeneratorOptions],
    whole: &Weighting,
    witness: &[usize],
) -> Result<(), Refusal> {
    let weights = whole.weights.iter().enumerate();
    let of_witness = weights.map(|(place, weight)| weight.filter(|_| witness.contains(&place)));
    let part = Weighting {
        weights: of_witness.collect(),
        ..whole.clone()
    };
    let is_weighed = |&member: &usize| part.weights.get(member).is_some_and(Option::is_some);
    require(witness.iter().all(is_weighed), || {
        "a generator of its witness has no weight".to_owned()
    })?;
    weighting(generators, &part)
}

fn parts(
    generators: &[GeneratorOptions],
    weights: &[Option<i64>],
) -> Result<BTreeSet<GeneratorWeights>, Refusal> {
    require(weights.len() == generators.len(), || {
        "it has not one place for each generator's weight".to_owned()
    })?;
    let mut parts = BTreeSet::new();
    for (number, (options, &weight)) in (1..).zip(generators.iter().zip(weights)) {
        let Some(weight) = weight else {
            continue;
        };
        let in_range = |weight: Option<i64>| {
            let allowed = weight.filter(|it| (-MOST_WEIGHT..=MOST_WEIGHT).contains(it));
            allowed.ok_or_else(|| {
                Refusal(format!(
                    "generator {number} or an option of it has no weight within ±{MOST_WEIGHT}"
                ))
            })
        };
        let of_options = |player: Player| {
            let totals = options[player].iter().map(|sum| {
                let mut of_parts = sum.iter().map(|&part| weights[part]);
                in_range(of_parts.try_fold(0, |total, weight| weight?.checked_add(total)))
            });
            totals.collect::<Result<BTreeSet<i64>, Refusal>>()
        };
        let sides = [of_options(Player::Left)?, of_options(Player::Right)?];
        parts.insert((in_range(Some(weight))?, sides));
    }
    Ok(parts)
}

/// The three conditions, for the sums of one weight.
fn claim_holds(
    player: Player,
    total: i64,
    parts: &BTreeSet<GeneratorWeights>,
    outcome: &impl Fn(i64) -> Outcome,
) -> Result<(), Refusal> {
    let has_move = |part: &&GeneratorWeights| !part.1[player as usize].is_empty();
    let is_good = |(weight, options): &&GeneratorWeights| {
        let mut after_move = options[player as usize]
            .iter()
            .map(|it| total - weight + it);
        after_move.any(|it| !outcome(it).wins_moving_first(player.opponent()))
    };
    let refusal = |cause: &str| format!("for {player:?}, weight {total} is a claimed {cause}");
    if outcome(total).wins_moving_first(player) {
        let bad = || parts.iter().filter(|part| !is_good(part));
        let weights = bad().map(|part| part.0).collect();
        let mut first_parts = bad().filter(has_move);
        let has_bad_sum = first_parts.any(|first| adds_up_to(total - first.0, &weights));
        return require(!has_bad_sum, || {
            refusal("win, and has a sum with no good move")
        });
    }
    let stuck = parts.iter().filter(|part| !has_move(part));
    let has_end = adds_up_to(total, &stuck.map(|part| part.0).collect());
    require(!has_end, || refusal("loss, and has a sum with no move"))?;
    require(!parts.iter().any(|part| is_good(&part)), || {
        refusal("loss, and has a sum with a winning move")
    })
}

/// Whether some of the weights, each any number of times, add up to `total`. In a suitable order
/// their running totals stray no further than one weight from the span between 0 and `total`.
fn adds_up_to(total: i64, weights: &BTreeSet<i64>) -> bool {
    let largest = weights.iter().fold(0, |a, b| b.abs().max(a));
    let span = total.min(0) - largest..=total.max(0) + largest;
    let place = |sum: i64| (sum - span.start()) as usize;
    let mut is_reached = vec![false; place(*span.end()) + 1];
    let mut unvisited = vec![0];
    while let Some(sum) = unvisited.pop() {
        if span.contains(&sum) && !std::mem::replace(&mut is_reached[place(sum)], true) {
            unvisited.extend(weights.iter().map(|weight| sum + weight));
        }
    }
    is_reached[place(total)]
}
