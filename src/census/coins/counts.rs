//! `score-counts`: how many rows cancel, without writing the rows.

use anyhow::Result;
use num_bigint::BigUint;

use super::COIN_ROWS;
use crate::boards::words::{count_words, nth_word};
use crate::census::row::{Digits, row};
use crate::census::shapes::{Output, WholePopulation};
use crate::census::{Census, DependsOn, Job, PartSolver};
use crate::game::coins;
use crate::memory::Limits;
use crate::populations::Work;

pub const SCORE_COUNTS: Census = Census {
    applies_to: COIN_ROWS,
    depends_on: DependsOn::SizeNumberInOnePass,
    settle_columns,
    is_foreseeable: false,
    revision: 2,
    ..Census::new(
        "score-counts",
        &WholePopulation {
            work,
            solve: count,
            outputs: &[&Output::each_row("coin set and size").without_positions()],
        },
    )
};

/// Up to this many rows, a check looks at each one.
const MOST_ROWS_LISTED: u64 = 1 << 18;
/// About this many rows are counted in the time that one is written, until the states merge.
const ROWS_A_UNIT_OF_COST: u128 = 1000;
const GREATEST_COST: u128 = 100_000_000;
/// The states get no more than this, so that a hopeless count is refused within minutes.
const MOST_BYTES: f64 = 4e9;
/// Lists that grow by doubling can take this many times what they hold.
const SLACK: f64 = 1.5;

row! {
    struct RowCounts {
        /// The number of coins in a row.
        size: u32,
        /// The number of rows of that size. It is left out of a table where it would pass 64 bits.
        total: Option<i64>,
        /// How many of them score 0 beside their negative. It is left out where `total` is.
        cancelling: Option<i64>,
        /// The number of rows of that size in decimal digits, however large.
        total_exact: Digits,
        /// How many of them score 0 beside their negative, in decimal digits.
        cancelling_exact: Digits,
    }
}

/// A table whose counts pass 64 bits has them only as digits.
fn settle_columns(jobs: &mut [Job]) {
    let is_too_large = |job: &Job| {
        let coins = job.game().variant.numbers("coins").unwrap_or_default();
        count_words(coins.len(), job.size().unwrap_or(0)) > i64::MAX as u128
    };
    if jobs.iter().any(is_too_large) {
        for job in jobs {
            job.without = vec!["cancelling".to_owned(), "total".to_owned()];
        }
    }
}

fn work(job: &Job) -> Result<Work> {
    Ok(job.work_by_size(1 + (job.count()? / ROWS_A_UNIT_OF_COST).min(GREATEST_COST)))
}

fn count(solver: &mut PartSolver<'_>) -> Result<Vec<RowCounts>> {
    let job = solver.job;
    let set = job.game().variant.numbers("coins").unwrap_or_default();
    let sizes = job.population.sizes().unwrap_or(0..=0);
    let lengths = *sizes.start() as usize..=*sizes.end() as usize;
    let share = Limits::measure().available().bytes / rayon::current_num_threads() as f64;
    let counts = coins::count_cancelling(set, lengths, MOST_BYTES.min(share / SLACK) as usize)?;
    let row = |(size, digits): (u32, Vec<u64>)| {
        let total = BigUint::from(set.len()).pow(size);
        let cancelling = match u64::try_from(&total) {
            Ok(total @ ..=MOST_ROWS_LISTED) if solver.calculator.is_textbook() => {
                count_one_by_one(set, size, total).into()
            }
            _ => {
                let bytes = digits.into_iter().flat_map(u64::to_le_bytes);
                BigUint::from_bytes_le(&Vec::from_iter(bytes))
            }
        };
        RowCounts {
            size,
            total: i64::try_from(&total).ok(),
            cancelling: i64::try_from(&cancelling).ok(),
            total_exact: Digits(total.to_string()),
            cancelling_exact: Digits(cancelling.to_string()),
        }
    };
    Ok(sizes.zip(counts).map(row).collect())
}

fn count_one_by_one(set: &[i64], size: u32, total: u64) -> usize {
    let cancels = |&ordinal: &u64| {
        let digits = nth_word(set.len(), size, ordinal);
        let row = digits.into_iter().map(|digit| set[digit]).collect();
        coins::signature_by_definition(&coins::beside_negative(&[row])).is_empty()
    };
    (0..total).filter(cancels).count()
}
