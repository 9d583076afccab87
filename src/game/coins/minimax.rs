//! Plain minimax over every interval of every row: the oracle for the method of stakes.

use crate::game::{Error, Result};

/// The most positions that one search may hold.
const LARGEST_SEARCH: u128 = 1 << 25;

/// The number of positions in the search of rows with these lengths.
fn positions(lengths: impl IntoIterator<Item = usize>) -> u128 {
    lengths.into_iter().fold(1, |product: u128, n| {
        product.saturating_mul(1 + n as u128 * (n as u128 + 1) / 2)
    })
}

/// For each interval of a row, shortest first: each end's coin, and the interval left without it.
fn intervals(row: &[i64]) -> Vec<[(i64, usize); 2]> {
    let mut ends = vec![[(0, 0); 2]];
    let mut shorter = 0;
    for length in 1..=row.len() {
        let first = ends.len();
        for start in 0..=row.len() - length {
            let without = |start: usize| if length == 1 { 0 } else { shorter + start };
            ends.push([
                (row[start], without(start + 1)),
                (row[start + length - 1], without(start)),
            ]);
        }
        shorter = first;
    }
    ends
}

/// The first mover's margin in a sum of rows.
pub fn score(rows: &[impl AsRef<[i64]>]) -> Result<i64> {
    let rows: Vec<&[i64]> = rows.iter().map(AsRef::as_ref).collect();
    super::check_range(rows.concat(), 1)?;
    let count = positions(rows.iter().map(|row| row.len()));
    if count > LARGEST_SEARCH {
        return Err(Error::OverBudget);
    }
    let ends: Vec<_> = rows.iter().map(|row| intervals(row)).collect();
    // A position is a number with one digit for each row: the interval that is left of it.
    let mut digits = vec![0; rows.len()];
    let mut margins = vec![0i64; count as usize];
    for position in 1..margins.len() {
        for (digit, row) in digits.iter_mut().zip(&ends) {
            *digit += 1;
            if *digit < row.len() {
                break;
            }
            *digit = 0;
        }
        let mut best = i64::MIN;
        let mut unit = 1;
        for (&digit, row) in digits.iter().zip(&ends) {
            for (coin, rest) in row[digit].into_iter().filter(|_| digit != 0) {
                best = best.max(coin - margins[position - (digit - rest) * unit]);
            }
            unit *= row.len();
        }
        margins[position] = best;
    }
    Ok(margins[margins.len() - 1])
}
