//! `scores`: each coin row alone and beside its negative, by the method of stakes.

use std::rc::Rc;

use anyhow::Result;

use super::{RULESET, coin_set};
use crate::census::each::About;
use crate::census::tabulate::Tabulate;
use crate::census::{Census, Job, Piece, Work};
use crate::game::coins::{self, Prefixes, minimax};
use crate::rulesets::kit::letters::nth_word;
use crate::rulesets::take_ends;
use crate::store::{Column, Rows};

pub const SCORES: Census = Census { ruleset: RULESET, ..Census::new("scores", "coin row", &Scores) };

#[derive(Default)]
struct Found {
    score: i64,
    with_negative: i64,
    pairs_off: bool,
    signature: Rc<str>,
}

struct Scores;

impl Tabulate for Scores {
    type Row = About<Found>;

    fn columns(&self, job: &Job) -> Vec<Column<About<Found>>> {
        // Reading them off the whole row saves a second indirect call for each cell.
        let mut columns = About::columns(job, Vec::new());
        columns.extend([
            Column::new("score", "The first mover's total less the opponent's, with best play.", |row: &Self::Row| {
                row.found.score
            }),
            Column::shared_text(
                "outcome",
                "Who finishes ahead: N (the first mover), P (the second) or T (a tie).",
                |row: &Self::Row| coins::outcome(row.found.score),
            ),
            Column::new("temperature", "The size of `score`, without its sign.", |row: &Self::Row| {
                row.found.score.abs()
            }),
            Column::new(
                "score_with_negative",
                "The score of the row beside the row with every sign changed.",
                |row: &Self::Row| row.found.with_negative,
            ),
            Column::new("cancels", "Whether `score_with_negative` is 0.", |row: &Self::Row| {
                row.found.with_negative == 0
            }),
            Column::new(
                "pairs_off",
                "Whether deleting adjacent equal coins, again and again, leaves nothing.",
                |row: &Self::Row| row.found.pairs_off,
            ),
            Column::shared_text(
                "signature",
                "The stakes that occur an odd number of times, largest first, in braces.",
                |row: &Self::Row| &row.found.signature,
            ),
        ]);
        columns
    }

    fn known_rows(&self, job: &Job) -> Result<Option<u128>> {
        job.count().map(Some)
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
    Ok(Found { score, with_negative, pairs_off, signature: coins::signature_text(&stakes).into() })
}

/// What is kept of the first coins of a row.
#[derive(Clone, Copy)]
struct Prefix {
    /// Its state, and that of its negative.
    states: [usize; 2],
    /// The length up to its last coin that has not paired off; 0 if all have.
    unpaired: usize,
    text_length: usize,
}

/// Walks the tree of prefixes, so that a row costs little more than its last coin.
fn walk(coins: &[i64], size: u32, ordinals: std::ops::Range<u64>, out: &mut Rows<'_, About<Found>>) -> Result<()> {
    let (texts, negatives): (Vec<String>, _) = (coins.iter().map(i64::to_string).collect(), coins::negative(coins));
    let fresh = || [Prefixes::new(coins), Prefixes::new(&negatives)];
    let (mut sides, mut digits) = (fresh(), nth_word(coins.len(), size, ordinals.start));
    let mut prefixes = vec![Prefix { states: [Prefixes::EMPTY; 2], unpaired: 0, text_length: 0 }; digits.len() + 1];
    let (mut row, mut changed) = (About::<Found>::default(), 0);
    row.member.size = size.into();
    for ordinal in ordinals {
        if sides.iter().any(Prefixes::is_full) {
            (sides, changed) = (fresh(), 0);
        }
        let text = &mut row.member.position;
        text.truncate(prefixes[changed].text_length);
        for (place, &digit) in digits.iter().enumerate().skip(changed) {
            if place > 0 {
                text.push(' ');
            }
            texts[digit].chars().for_each(|c| text.push(c));
            let Prefix { states, unpaired, .. } = prefixes[place];
            let pairs = unpaired > 0 && digits[unpaired - 1] == digit;
            prefixes[place + 1] = Prefix {
                states: [sides[0].after(states[0], digit), sides[1].after(states[1], digit)],
                unpaired: if pairs { prefixes[unpaired - 1].unpaired } else { place + 1 },
                text_length: text.len(),
            };
        }
        let whole = prefixes[digits.len()];
        let (own, negative) = (sides[0].state(whole.states[0]), sides[1].state(whole.states[1]));
        row.member.ordinal = Some(ordinal as i64);
        (row.found.score, row.found.with_negative) = (own.score, own.score_beside(negative));
        row.found.pairs_off = whole.unpaired == 0;
        row.found.signature.clone_from(own.text());
        out.push(&row)?;

        changed = digits.iter().rposition(|&digit| digit + 1 < coins.len()).unwrap_or(0);
        digits[changed] += 1;
        digits[changed + 1..].fill(0);
    }
    Ok(())
}
