//! `score-counts`: how many rows cancel, without writing the rows.

use anyhow::{Result, ensure};

use super::{RULESET, coin_set};
use crate::census::tabulate::Tabulate;
use crate::census::{Census, Job, Piece, Sampling, Scope, Work};
use crate::game::coins;
use crate::rulesets::kit::letters::nth_word;
use crate::store::{Column, Rows};

pub const SCORE_COUNTS: Census = Census {
    ruleset: RULESET,
    scope: Scope::NumberedSize,
    ..Census::new("score-counts", "coin set and size", &ScoreCounts)
};

/// Up to this many rows, a plain run looks at each one.
const MOST_ROWS_LISTED: u64 = 1 << 18;

struct Count {
    size: u32,
    total: u64,
    cancelling: u64,
}

struct ScoreCounts;

impl Tabulate for ScoreCounts {
    type Row = Count;

    fn columns(&self, _: &Job) -> Vec<Column<Count>> {
        vec![
            Column::new("size", "The number of coins in a row.", |count: &Count| i64::from(count.size)),
            Column::new("total", "The number of rows of that size.", |count: &Count| count.total as i64),
            Column::new("cancelling", "How many of them score 0 beside their negative.", |count: &Count| {
                count.cancelling as i64
            }),
        ]
    }

    fn known_rows(&self, _: &Job) -> Result<Option<u128>> {
        Ok(Some(1))
    }

    fn sampling(&self, _: &Piece) -> Sampling {
        Sampling::SmallerPopulations
    }

    fn pieces(&self, job: &Job) -> Result<Vec<Piece>> {
        let size = job.size().unwrap_or(0);
        ensure!(
            job.count()? <= i64::MAX as u128,
            "overflow: the number of rows of {size} coins does not fit in 64 bits"
        );
        Piece::ranges(1, 1 + job.count()? as u64 / 1000)
    }

    fn rows(&self, work: &mut Work<'_>, _: &Piece, out: &mut Rows<'_, Count>) -> Result<()> {
        let (set, size, total) = (coin_set(work.job), work.job.size().unwrap_or(0), work.job.count()? as u64);
        let cancels = |&ordinal: &u64| {
            let row = nth_word(set.len(), size, ordinal).into_iter().map(|digit| set[digit]).collect();
            coins::signature_by_definition(&coins::beside_negative(&[row])).is_empty()
        };
        let cancelling = match work.is_plain() && total <= MOST_ROWS_LISTED {
            true => (0..total).filter(cancels).count() as u64,
            false => coins::count_cancelling(set, size as usize),
        };
        out.push(&Count { size, total, cancelling })
    }
}
