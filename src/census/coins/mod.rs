//! The censuses of coin rows.

mod counts;
mod played;
mod scores;

pub use counts::SCORE_COUNTS;
pub use played::{OPENINGS, SCORE_PAIRS};
pub use scores::SCORES;

use super::Job;

const RULESET: Option<&str> = Some("take-ends");

fn coin_set(job: &Job) -> &[i64] {
    job.game.variant.numbers("coins").unwrap_or_default()
}
