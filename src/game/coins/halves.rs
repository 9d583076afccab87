//! Counting the rows that cancel by pairing their halves, which suits short rows of any coins.

use rustc_hash::FxHashMap;

use super::Stakes;

/// The stakes of a row and of its negative: all that matters about it as half of a longer row.
type HalfRow = [Stakes; 2];

/// The distinct halves of one length, each with the number of rows that it stands for.
type HalfRows = Vec<(HalfRow, u64)>;

fn one_longer(coins: &[i64], halves: &HalfRows) -> HalfRows {
    let mut next: FxHashMap<HalfRow, u64> = FxHashMap::default();
    for (half, rows) in halves {
        for &coin in coins {
            let mut longer = HalfRow::default();
            longer[0].set(&half[0], &[coin]);
            longer[1].set(&half[1], &[-coin]);
            *next.entry(longer).or_default() += rows;
        }
    }
    next.into_iter().collect()
}

/// About how many pairs [`count_by_halves`] would solve. `None` if they are too many to be worth
/// knowing, or if it cannot count such rows.
pub fn pairs_of_halves(coins: &[i64], length: usize) -> Option<usize> {
    const MOST_HALVES: usize = 300_000;
    (coins.len() as i64).checked_pow(length as u32)?;
    let mut level = vec![(HalfRow::default(), 1)];
    let mut counts = vec![1];
    for _ in 0..length.div_ceil(2) {
        if level.len() * coins.len() > MOST_HALVES {
            return None;
        }
        level = one_longer(coins, &level);
        counts.push(level.len());
    }
    Some(level.len() * counts[length / 2] / 2)
}

fn halves(coins: &[i64], length: usize) -> HalfRows {
    let mut level = vec![(HalfRow::default(), 1)];
    for _ in 0..length {
        level = one_longer(coins, &level);
    }
    // Neighbours in this order fuse alike, which the processor's branch prediction rewards.
    level.sort_unstable_by(|a, b| a.0[0].coins().iter().rev().cmp(b.0[0].coins().iter().rev()));
    level
}

/// The number of rows of `length` coins that cancel. The number of all rows must fit in 63 bits.
///
/// Fusing peaks inside either half of a row keeps its signature, so halves with equal stakes
/// are interchangeable, and each pair of distinct halves is solved once. A row and its reverse
/// have one signature, so with halves of equal length only unordered pairs are solved.
pub fn count_by_halves(coins: &[i64], length: usize) -> u64 {
    let fronts = halves(coins, length.div_ceil(2));
    let even = length.is_multiple_of(2);
    let reversed = |stakes: &Stakes| stakes.coins().iter().rev().copied().collect::<Vec<_>>();
    let backs = if even {
        fronts.clone()
    } else {
        halves(coins, length / 2)
    };
    let backs: Vec<_> = backs
        .iter()
        .map(|(half, rows)| (half.each_ref().map(reversed), *rows))
        .collect();
    let mut whole = Stakes::default();
    let mut signatures = [Vec::new(), Vec::new()];
    let mut cancelling = 0;
    for (first, (front, front_rows)) in fronts.iter().enumerate() {
        let mirrored = if even { first } else { 0 };
        for (second, (back, back_rows)) in backs.iter().enumerate().skip(mirrored) {
            for side in 0..2 {
                whole.set(&front[side], &back[side]);
                whole.signature_into(&mut signatures[side]);
            }
            if signatures[0] == signatures[1] {
                cancelling += front_rows * back_rows * if even && first != second { 2 } else { 1 };
            }
        }
    }
    cancelling
}
