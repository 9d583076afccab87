//! Counting the rows that cancel, by whichever method suits the coins.

use std::ops::RangeInclusive;

use super::halves::{count_by_halves, pairs_of_halves};
use super::inward::{Limbs, Room, count_inward, huge_coin};

/// So many pairs of halves are solved in the time that two states take.
const PAIRS_A_STATE: usize = 100;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Uncountable {
    #[error(
        "too large: the states of rows of these coins outgrow {megabytes} MB after length \
         {reached}, and the rows number 2^63 or more; count shorter rows"
    )]
    TooManyStates { reached: usize, megabytes: usize },
    #[error(
        "overflow: to count 2^63 rows or more, the largest coin times the length must be below 2^59"
    )]
    CoinsTooLarge,
}

/// The number of cancelling rows of each of these lengths.
///
/// States merge well if the coins are small. Those of large coins hardly do, so they are given up
/// once they have cost about what the halves will.
pub fn count_cancelling(
    coins: &[i64],
    lengths: RangeInclusive<usize>,
    most_bytes: usize,
) -> Result<Vec<Limbs>, Uncountable> {
    let last = *lengths.end();
    let pairs = pairs_of_halves(coins, last);
    let room = Room {
        states: pairs.map_or(usize::MAX, |pairs| pairs / PAIRS_A_STATE),
        bytes: most_bytes,
    };
    let inward = count_inward(coins, last, room);
    let fits_63_bits = (coins.len() as i64).checked_pow(last as u32).is_some();
    if inward.len() <= last && !fits_63_bits {
        return Err(match huge_coin(coins, last) {
            None => Uncountable::CoinsTooLarge,
            Some(_) => Uncountable::TooManyStates {
                reached: inward.len() - 1,
                megabytes: most_bytes / 1_000_000,
            },
        });
    }
    let count = |length: usize| match inward.get(length) {
        Some(count) => count.clone(),
        None => vec![count_by_halves(coins, length)],
    };
    Ok(lengths.map(count).collect())
}
