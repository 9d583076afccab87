//! A row as a scoring form.

use crate::game::scoring::{Scoring, ScoringForm, Side};
use crate::game::{ByPlayer, Player, Result};

/// It is built from its intervals, the shortest first.
pub fn form(scoring: &mut Scoring<'_>, row: &[i64]) -> Result<ScoringForm> {
    scoring.spend(row.len().saturating_mul(row.len()))?;
    let mut intervals = vec![scoring.number(0)?; row.len() + 1];
    for length in 1..=row.len() {
        for (start, coins) in row.windows(length).enumerate() {
            let ends = [
                (coins[0], intervals[start + 1]),
                (coins[length - 1], intervals[start]),
            ];
            let sides = ByPlayer::try_new(|player: Player| {
                let take =
                    |&(coin, rest): &(i64, _)| scoring.with_points(rest, player.sign() * coin);
                let options: Result<_> = ends.iter().map(take).collect();
                options.map(Side::Options)
            })?;
            intervals[start] = scoring.form(sides)?;
        }
    }
    Ok(intervals[0])
}
