//! A row as a scoring form.

use crate::game::scoring::{ScoringForm, Side};
use crate::game::{ByPlayer, Engine, Player, Result};

/// It is built from its intervals, the shortest first.
pub fn form(engine: &mut Engine, row: &[i64]) -> Result<ScoringForm> {
    engine.spend(row.len().saturating_mul(row.len()))?;
    let mut intervals = vec![engine.scoring_number(0)?; row.len() + 1];
    for length in 1..=row.len() {
        for (start, coins) in row.windows(length).enumerate() {
            let ends = [
                (coins[0], intervals[start + 1]),
                (coins[length - 1], intervals[start]),
            ];
            let sides = ByPlayer::try_new(|player: Player| {
                let take =
                    |&(coin, rest): &(i64, _)| engine.with_points(rest, player.sign() * coin);
                ends.iter()
                    .map(take)
                    .collect::<Result<_>>()
                    .map(Side::Options)
            })?;
            intervals[start] = engine.scoring_form(sides)?;
        }
    }
    Ok(intervals[0])
}
