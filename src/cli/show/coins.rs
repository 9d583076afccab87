//! The facts about a sum of coin rows.

use std::cmp::Reverse;

use anyhow::Result;
use serde_json::{Value, json};

use crate::game::Calculator;
use crate::game::coins::{self, CoinMove, CoinRow, Stakes};
use crate::registration::Game;
use crate::solve::Position;

pub fn explain(
    calculator: &mut Calculator,
    game: &Game,
    position: &Position,
    budget: u64,
) -> Result<Value> {
    let rows: Vec<CoinRow> = position.terms().to_vec();
    let size = rows.concat().len();
    let both = coins::beside_negative(&rows);
    // A best line tries each end of each row at each turn.
    let steps = size.saturating_mul(size).saturating_mul(2 * rows.len());
    calculator.engine.budget().spend(steps)?;
    let score = coins::score(&rows);
    let with_negative = coins::score(&both);
    let mut stakes: Vec<i64> = Vec::new();
    for row in &rows {
        stakes.extend(Stakes::of(row).descending());
    }
    stakes.sort_unstable_by(|a, b| b.cmp(a));
    let end = |taken: &CoinMove| if taken.from_left { "left" } else { "right" };
    let row_name = |row: usize| match row.checked_sub(rows.len()) {
        None => (row + 1).to_string(),
        Some(negated) => format!("negative of {}", negated + 1),
    };
    let first_moves = |rows: &[Vec<i64>]| -> Vec<Value> {
        let described = |taken: CoinMove| {
            json!({
                "row": row_name(taken.row),
                "end": end(&taken),
                "coin": taken.coin,
                "score": taken.score,
            })
        };
        coins::moves(rows).map(described).collect()
    };
    let mut line = Vec::new();
    let mut rest = rows.clone();
    let mut margin = 0;
    // Of equally good moves, `min_by_key` gives the first.
    while let Some(best) = coins::moves(&rest).min_by_key(|taken| Reverse(taken.score)) {
        let (player, sign) = [("first", 1), ("second", -1)][line.len() % 2];
        margin += sign * best.coin;
        line.push(json!({
            "player": player,
            "row": row_name(best.row),
            "end": end(&best),
            "coin": best.coin,
            "margin": margin,
        }));
        rest = best.rest;
    }
    let mut shown = json!({
        "position": position.text,
        "size": size,
        "score": score,
        "outcome": coins::outcome(score),
        "temperature": score.abs(),
        "stakes": stakes,
        "signature": coins::signature_text(&coins::signature(&rows)),
        "negative_signature": coins::signature_text(&coins::signature(&both[rows.len()..])),
        "score_with_negative": with_negative,
        "cancels": with_negative == 0,
        "pairs_off": rows.iter().all(|row| coins::without_pairs(row).is_empty()),
    });
    for (key, fact) in super::scoring::of_coins(calculator, game, position, budget) {
        shown[key] = fact;
    }
    shown["first_moves"] = first_moves(&rows).into();
    shown["first_moves_beside_negative"] = first_moves(&both).into();
    shown["best_line"] = line.into();
    Ok(shown)
}
