//! Counting the rows that cancel, without listing them.

use rustc_hash::FxHashMap;

use super::Stakes;

/// The stakes of a row and of its negative: all that matters about it as half of a longer row.
type Half = [Stakes; 2];

/// The distinct halves of one length, each with the number of rows that it stands for.
fn halves(coins: &[i64], length: usize) -> Vec<(Half, u64)> {
    let mut level = vec![(Half::default(), 1)];
    for _ in 0..length {
        let mut next: FxHashMap<Half, u64> = FxHashMap::default();
        for (half, rows) in &level {
            for &coin in coins {
                let mut longer = Half::default();
                longer[0].set(&half[0], &[coin]);
                longer[1].set(&half[1], &[-coin]);
                *next.entry(longer).or_default() += rows;
            }
        }
        level = next.into_iter().collect();
    }
    level
}

/// The number of rows of `length` coins that cancel. The number of all rows must fit in 63 bits.
///
/// Fusing peaks inside either half of a row keeps its signature, so halves with equal stakes
/// are interchangeable, and each pair of distinct halves is solved once.
pub fn count_cancelling(coins: &[i64], length: usize) -> u64 {
    let (fronts, backs) = (halves(coins, length.div_ceil(2)), halves(coins, length / 2));
    let (mut whole, mut signatures) = (Stakes::default(), [Vec::new(), Vec::new()]);
    let mut cancelling = 0;
    for (front, front_rows) in &fronts {
        for (back, back_rows) in &backs {
            for side in 0..2 {
                whole.set(&front[side], back[side].coins());
                whole.signature_into(&mut signatures[side]);
            }
            if signatures[0] == signatures[1] {
                cancelling += front_rows * back_rows;
            }
        }
    }
    cancelling
}
