//! `score-counts`: how many rows cancel, without writing the rows.

use anyhow::{Result, ensure};

use super::COIN_ROWS;
use crate::census::shapes::Counts;
use crate::census::{Census, DependsOn, Job, PartSolver};
use crate::game::coins;
use crate::rulesets::kit::letters::nth_word;
use crate::store::Column;

pub const SCORE_COUNTS: Census = Census {
    applies_to: COIN_ROWS,
    depends_on: DependsOn::SizeNumber,
    ..Census::new(
        "score-counts",
        &Counts {
            row: "coin set and size",
            columns,
            cost,
            count,
        },
    )
};

/// Up to this many rows, a check looks at each one.
const MOST_ROWS_LISTED: u64 = 1 << 18;
/// About this many rows are counted in the time that one is written.
const ROWS_A_UNIT_OF_COST: u64 = 1000;

struct RowCounts {
    size: u32,
    total: u64,
    cancelling: u64,
}

fn columns() -> Vec<Column<RowCounts>> {
    vec![
        Column::new(
            "size",
            "The number of coins in a row.",
            |count: &RowCounts| i64::from(count.size),
        ),
        Column::new(
            "total",
            "The number of rows of that size.",
            |count: &RowCounts| count.total as i64,
        ),
        Column::new(
            "cancelling",
            "How many of them score 0 beside their negative.",
            |count: &RowCounts| count.cancelling as i64,
        ),
    ]
}

fn cost(job: &Job) -> Result<u64> {
    let size = job.size().unwrap_or(0);
    ensure!(
        job.count()? <= i64::MAX as u128,
        "overflow: the number of rows of {size} coins does not fit in 64 bits"
    );
    Ok(1 + job.count()? as u64 / ROWS_A_UNIT_OF_COST)
}

fn count(solver: &mut PartSolver<'_>) -> Result<RowCounts> {
    let job = solver.job;
    let set = job.game().variant.numbers("coins").unwrap_or_default();
    let size = job.size().unwrap_or(0);
    let total = job.count()? as u64;
    let cancels = |&ordinal: &u64| {
        let row = nth_word(set.len(), size, ordinal)
            .into_iter()
            .map(|digit| set[digit])
            .collect();
        coins::signature_by_definition(&coins::beside_negative(&[row])).is_empty()
    };
    let cancelling = match solver.calculator.is_textbook() && total <= MOST_ROWS_LISTED {
        true => (0..total).filter(cancels).count() as u64,
        false => coins::count_cancelling(set, size as usize),
    };
    Ok(RowCounts {
        size,
        total,
        cancelling,
    })
}
