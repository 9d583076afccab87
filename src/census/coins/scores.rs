//! `scores`: each coin row alone and beside its negative, by the method of stakes.

use anyhow::Result;

use super::{RULESET, coin_set};
use crate::census::each::About;
use crate::census::tabulate::Tabulate;
use crate::census::{Census, Estimate, Job, Piece, Work};
use crate::game::coins::{self, Stakes, alternating_sum, minimax};
use crate::rulesets::kit::letters::nth_word;
use crate::rulesets::take_ends;
use crate::store::{Column, Rows};

pub const SCORES: Census = Census { ruleset: RULESET, ..Census::new("scores", "coin row", &Scores) };

#[derive(Default)]
struct Found {
    score: i64,
    with_negative: i64,
    pairs_off: bool,
    signature: String,
}

struct Scores;

impl Tabulate for Scores {
    type Row = About<Found>;

    fn columns(&self, _: &Job) -> Vec<Column<About<Found>>> {
        About::columns(vec![
            Column::new("score", "The first mover's total less the opponent's, with best play.", |row: &Found| {
                row.score
            }),
            Column::text(
                "outcome",
                "Who finishes ahead: N (the first mover), P (the second) or T (a tie).",
                |row: &Found| coins::outcome(row.score),
            ),
            Column::new("temperature", "The size of `score`, without its sign.", |row: &Found| row.score.abs()),
            Column::new(
                "score_with_negative",
                "The score of the row beside the row with every sign changed.",
                |row: &Found| row.with_negative,
            ),
            Column::new("cancels", "Whether `score_with_negative` is 0.", |row: &Found| row.with_negative == 0),
            Column::new(
                "pairs_off",
                "Whether deleting adjacent equal coins, again and again, leaves nothing.",
                |row: &Found| row.pairs_off,
            ),
            Column::text(
                "signature",
                "The stakes that occur an odd number of times, largest first, in braces.",
                |row: &Found| &row.signature,
            ),
        ])
    }

    fn estimate(&self, job: &Job) -> Result<Estimate> {
        let bytes_per_row = if coin_set(job).len() <= 3 { 2.5 } else { 8.0 };
        Ok(Estimate { rows: job.count()?, exact: true, bytes_per_row, memory: 0.0 })
    }

    fn pieces(&self, job: &Job) -> Result<Vec<Piece>> {
        Piece::ranges(job.count()?, 1)
    }

    fn rows(&self, work: &mut Work<'_>, piece: &Piece, out: &mut Rows<'_, About<Found>>) -> Result<()> {
        match work.job.size() {
            Some(size) if !work.is_plain() => walk(coin_set(work.job), size, piece.places(), out),
            _ => About::push_each(work, piece, out, |work, member| {
                solve(&take_ends::parse(&member.position)?, work.is_plain())
            }),
        }
    }
}

/// A sum of rows, by stakes or by plain minimax.
fn solve(rows: &[Vec<i64>], plain: bool) -> Result<Found> {
    let both = coins::beside_negative(rows);
    let (score, with_negative, stakes) = match plain {
        true => (minimax::score(rows)?, minimax::score(&both)?, coins::signature_by_definition(rows)),
        false => (coins::score(rows), coins::score(&both), coins::signature(rows)),
    };
    let pairs_off = rows.iter().all(|row| coins::without_pairs(row).is_empty());
    Ok(Found { score, with_negative, pairs_off, signature: coins::signature_text(&stakes) })
}

/// What is kept of the first coins of a row.
#[derive(Clone, Default)]
struct Prefix {
    own: Stakes,
    negative: Stakes,
    unpaired: Vec<i64>,
    text_length: usize,
}

/// Walks the tree of prefixes, so that a row costs little more than its last coin.
fn walk(coins: &[i64], size: u32, ordinals: std::ops::Range<u64>, out: &mut Rows<'_, About<Found>>) -> Result<()> {
    let texts: Vec<String> = coins.iter().map(i64::to_string).collect();
    let mut digits = nth_word(coins.len(), size, ordinals.start);
    let mut prefixes = vec![Prefix::default(); digits.len() + 1];
    let (mut row, mut signature, mut changed) = (About::<Found>::default(), Vec::new(), 0);
    row.member.size = size.into();
    for ordinal in ordinals {
        let text = &mut row.member.position;
        text.truncate(prefixes[changed].text_length);
        for (place, &digit) in digits.iter().enumerate().skip(changed) {
            let [shorter, longer] = prefixes.get_disjoint_mut([place, place + 1])?;
            longer.own.set(&shorter.own, &[coins[digit]]);
            longer.negative.set(&shorter.negative, &[-coins[digit]]);
            longer.unpaired.clone_from(&shorter.unpaired);
            coins::push_or_cancel(&mut longer.unpaired, coins[digit]);
            if place > 0 {
                text.push(' ');
            }
            text.push_str(&texts[digit]);
            longer.text_length = text.len();
        }
        let whole = &prefixes[digits.len()];
        whole.own.signature_into(&mut signature);
        row.member.ordinal = Some(ordinal as i64);
        row.found.score = alternating_sum(signature.iter().copied());
        row.found.with_negative = whole.negative.score_beside(&signature);
        row.found.pairs_off = whole.unpaired.is_empty();
        coins::write_signature(&signature, &mut row.found.signature);
        out.push(&row)?;

        changed = digits.iter().rposition(|&digit| digit + 1 < coins.len()).unwrap_or(0);
        digits[changed] += 1;
        digits[changed + 1..].fill(0);
    }
    Ok(())
}
