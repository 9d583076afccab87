//! Scores in linear time, by the greed and fusion principles of T. Idziaszek,
//! "An Optimal Algorithm for Calculating the Profit in the Coins in a Row Game".
//!
//! Callers rule out overflow first, with [`check_range`](super::check_range).

use super::push_or_cancel;

/// A row with every peak fused. It falls and then rises, and its coins are the row's stakes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stakes(Vec<i64>);

impl Stakes {
    pub fn of(row: &[i64]) -> Stakes {
        let mut stakes = Stakes::default();
        stakes.extend(row.iter().copied());
        stakes
    }

    /// Makes these the stakes of the row of `prefix` followed by `more`.
    #[inline]
    pub fn set(&mut self, prefix: &Stakes, more: &[i64]) {
        self.0.clone_from(&prefix.0);
        self.extend(more.iter().copied());
    }

    /// Makes these the stakes of a row.
    #[inline]
    pub(super) fn set_row(&mut self, row: impl Iterator<Item = i64>) {
        self.0.clear();
        self.extend(row);
    }

    #[inline]
    fn extend(&mut self, coins: impl Iterator<Item = i64>) {
        for coin in coins {
            let (kept, last) = fused(&self.0, coin);
            self.0.truncate(kept);
            self.0.push(last);
        }
    }

    pub(super) fn coins(&self) -> &[i64] {
        &self.0
    }

    /// The stakes from the largest down. The largest left is always at an end.
    #[inline]
    pub fn descending(&self) -> impl Iterator<Item = i64> {
        let mut rest = &self.0[..];
        std::iter::from_fn(move || {
            if rest.first()? >= rest.last()? {
                rest.split_off_first()
            } else {
                rest.split_off_last()
            }
            .copied()
        })
    }

    /// The stakes that occur an odd number of times, from the largest down.
    pub fn signature(&self) -> Vec<i64> {
        let mut signature = Vec::with_capacity(self.0.len());
        self.signature_into(&mut signature);
        signature
    }

    /// Like [`Stakes::signature`], into a list that is used again.
    #[inline]
    pub fn signature_into(&self, signature: &mut Vec<i64>) {
        signature.clear();
        self.descending()
            .for_each(|stake| push_or_cancel(signature, stake));
    }
}

/// Puts a coin after some stakes and fuses the peaks. Gives how many of the stakes are left, and the
/// coin that follows them.
#[inline]
pub(super) fn fused(mut stakes: &[i64], mut coin: i64) -> (usize, i64) {
    while let [ref earlier @ .., before, peak] = *stakes
        && before <= peak
        && peak >= coin
    {
        coin += before - peak;
        stakes = earlier;
    }
    (stakes.len(), coin)
}

/// The stakes by their definition: take the largest coin if it is at an end, or else fuse it.
fn stakes_by_definition(row: &[i64]) -> Vec<i64> {
    let mut row = row.to_vec();
    let mut stakes = Vec::new();
    while let Some(peak) = (0..row.len()).max_by_key(|&place| row[place]) {
        if peak == 0 || peak == row.len() - 1 {
            stakes.push(row.remove(peak));
        } else {
            row[peak - 1] += row[peak + 1] - row[peak];
            row.drain(peak..peak + 2);
        }
    }
    stakes
}

/// The first stake, less the second, plus the third, and so on.
#[inline]
pub fn alternating_sum(descending: impl Iterator<Item = i64>) -> i64 {
    descending
        .fold((0, 1), |(sum, sign), stake| (sum + sign * stake, -sign))
        .0
}

fn odd_stakes(stakes: impl Iterator<Item = i64>) -> Vec<i64> {
    let mut stakes: Vec<i64> = stakes.collect();
    stakes.sort_unstable_by(|a, b| b.cmp(a));
    super::without_pairs(&stakes)
}

/// The signature of a sum of rows.
pub fn signature(rows: &[Vec<i64>]) -> Vec<i64> {
    odd_stakes(rows.iter().flat_map(|row| Stakes::of(row).0))
}

/// The plain twin of [`signature`], which fuses only the largest coin.
pub fn signature_by_definition(rows: &[Vec<i64>]) -> Vec<i64> {
    odd_stakes(rows.iter().flat_map(|row| stakes_by_definition(row)))
}

/// The first mover's margin in a sum of rows.
pub fn score(rows: &[Vec<i64>]) -> i64 {
    alternating_sum(signature(rows).into_iter())
}

/// A first move in a sum of rows.
pub struct CoinMove {
    pub row: usize,
    pub from_left: bool,
    pub coin: i64,
    /// The mover's margin if both play well afterwards.
    pub score: i64,
    pub rest: Vec<Vec<i64>>,
}

/// Every first move, row by row, the left end first.
pub fn moves(rows: &[Vec<i64>]) -> impl Iterator<Item = CoinMove> {
    let ends = (0..rows.len()).flat_map(|row| {
        [true, false]
            .into_iter()
            .take(rows[row].len())
            .map(move |from_left| (row, from_left))
    });
    ends.map(|(row, from_left)| {
        let mut rest = rows.to_vec();
        let coin = rest[row].remove(if from_left { 0 } else { rows[row].len() - 1 });
        CoinMove {
            row,
            from_left,
            coin,
            score: coin - score(&rest),
            rest,
        }
    })
}
