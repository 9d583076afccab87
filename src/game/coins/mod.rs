//! Take-the-ends: the players take turns to remove a coin from an end of any row, and keep it.
//!
//! A score is the first mover's total less the opponent's. `docs/coin-rows.md` has the proofs.

mod count;
mod ends;
mod form;
mod halves;
mod inward;
pub mod minimax;
mod prefixes;
mod stakes;

pub use count::count_cancelling;
pub use form::form;
pub use prefixes::Prefixes;
pub use stakes::{
    CoinMove, Stakes, alternating_sum, moves, score, signature, signature_by_definition,
};

use super::{Error, Result};

/// Checks that no score or stake of these coins, taken `copies` times, can overflow.
///
/// Each is a sum of coins with signs, so the sum of their sizes bounds them all.
pub fn check_range(coins: impl IntoIterator<Item = i64>, copies: u64) -> Result<()> {
    let sizes = coins.into_iter().map(i64::unsigned_abs);
    let total: u128 = sizes.map(u128::from).sum();
    if total.saturating_mul(copies.into()) <= i64::MAX as u128 {
        Ok(())
    } else {
        Err(Error::ScoreOverflow)
    }
}

/// The row with every sign changed.
pub fn negative(row: &[i64]) -> Vec<i64> {
    row.iter().map(|coin| -coin).collect()
}

/// The rows, and then their negatives.
pub fn beside_negative(rows: &[Vec<i64>]) -> Vec<Vec<i64>> {
    let negatives = rows.iter().map(|row| negative(row));
    rows.iter().cloned().chain(negatives).collect()
}

/// Who finishes ahead: the next player, the previous one, or neither.
pub fn outcome(score: i64) -> &'static str {
    ["P", "T", "N"][(score.signum() + 1) as usize]
}

/// A signature as a set, such as `{3,-1}`.
pub fn signature_text(signature: &[i64]) -> String {
    let mut text = String::with_capacity(4 * signature.len() + 2);
    text.push('{');
    for (place, &stake) in signature.iter().enumerate() {
        if place > 0 {
            text.push(',');
        }
        text.push_str(itoa::Buffer::new().format(stake));
    }
    text.push('}');
    text
}

/// What is left of a row when adjacent equal coins are deleted until there are none.
pub fn without_pairs(row: &[i64]) -> Vec<i64> {
    let mut left = Vec::new();
    row.iter().for_each(|&coin| push_or_cancel(&mut left, coin));
    left
}

/// Appends a coin, unless it pairs with the last one, which it then removes.
#[inline]
fn push_or_cancel(coins: &mut Vec<i64>, coin: i64) {
    if coins.pop_if(|last| *last == coin).is_none() {
        coins.push(coin);
    }
}

#[cfg(test)]
mod tests;

/// The coins of one row, from left to right.
pub type CoinRow = Vec<i64>;
