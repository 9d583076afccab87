//! Coin rows by plain minimax, to test the theory of stakes against play.

use anyhow::Result;

use super::COIN_ROWS;
use crate::census::row::{Columnar, fields_of, row};
use crate::census::shapes::{EachPair, EachPosition, Output, PairColumns, Visited};
use crate::census::{Census, PartSolver};
use crate::game::coins::{self, CoinRow, minimax};
use crate::game::partition::Partition;
use crate::rulesets::take_ends;
use crate::settings::{Accepts, Key, Settings};
use crate::solve::Position;
use crate::store::{Change, Field, Rows};

pub const OPENINGS: Census = Census {
    applies_to: COIN_ROWS,
    admits: |job| job.refuse_sums(Position::is_sum),
    ..Census::new(
        "openings",
        &EachPosition::new(
            openings,
            &[&Output::one_row(
                "coin row, with its four first moves beside its negative, by minimax",
            )],
        ),
    )
};

/// A single row and its negative, with their scores by minimax.
struct PlayedRow {
    row: Vec<i64>,
    negative: Vec<i64>,
    score: i64,
    with_negative: i64,
}

fn play(position: &Position) -> Result<PlayedRow> {
    let row: &CoinRow = &position.terms()[0];
    let negative = coins::negative(row);
    Ok(PlayedRow {
        score: minimax::score(&[row])?,
        with_negative: minimax::score(&[row, &negative])?,
        row: row.clone(),
        negative,
    })
}

row! {
    struct Openings {
        /// The first mover's margin in the row alone.
        score: i64,
        /// The first mover's margin in the row beside its negative.
        score_with_negative: i64,
        /// That margin after opening with the row's left coin.
        take_left: i64,
        /// That margin after opening with the row's right coin.
        take_right: i64,
        /// That margin after opening with the negative's left coin.
        take_negative_left: i64,
        /// That margin after opening with the negative's right coin.
        take_negative_right: i64,
        /// The row's signature.
        signature: String,
        /// The negative's signature.
        negative_signature: String,
        /// The row with its first coin value written `a`, its second `b`, and so on.
        shape: String,
        /// What is left when adjacent equal coins are deleted, again and again.
        without_pairs: String,
    }
}

fn openings(_: &mut PartSolver<'_>, turn: &Visited<'_>) -> Result<Openings> {
    let played = play(turn.position)?;
    let row = &played.row[..];
    let negative = &played.negative[..];
    let last = played.row.len() - 1;
    let letter = |class: usize| char::from_u32('a' as u32 + class as u32).unwrap_or('?');
    let classes = Partition::by_key(row).into_classes();
    let signature = |row: &[i64]| coins::signature_text(&coins::signature(&[row.to_vec()]));
    Ok(Openings {
        score: played.score,
        score_with_negative: played.with_negative,
        take_left: row[0] - minimax::score(&[&row[1..], negative])?,
        take_right: row[last] - minimax::score(&[&row[..last], negative])?,
        take_negative_left: negative[0] - minimax::score(&[row, &negative[1..]])?,
        take_negative_right: negative[last] - minimax::score(&[row, &negative[..last]])?,
        signature: signature(row),
        negative_signature: signature(negative),
        shape: classes.into_iter().map(letter).collect(),
        without_pairs: take_ends::print(&[coins::without_pairs(row)]),
    })
}

row! {
    struct PlayedPair {
        /// The score of `h` alone.
        h_score: i64,
        /// The score of `g` and `h` beside both their negatives.
        with_negatives: i64,
        /// The score of `h` beside `g` and the negative of `g`.
        beside_negative: i64,
        /// The score of `h` beside two copies of `g`.
        beside_copy: i64,
    }
}

pub const SCORE_PAIRS: Census = Census {
    applies_to: COIN_ROWS,
    admits: |job| job.refuse_sums(Position::is_sum),
    keys: &[Key::new(
        "only",
        "Which pairs are kept: all, those whose `g` cancels, or those in which both rows cancel.",
        Accepts::Choice(&["all", "g-cancels", "both-cancel"]),
    )],
    ..Census::of_pairs(
        "score-pairs",
        &EachPair {
            row: "pair of coin rows, by minimax",
            columns: ByMinimax,
        },
    )
};

struct ByMinimax;

impl PairColumns for ByMinimax {
    type Prepared = PlayedRow;
    const CHOOSES: bool = true;

    fn fields(&self) -> Vec<Field> {
        fields_of::<PlayedPair>()
    }

    fn exchanged(&self, options: &Settings) -> Option<Vec<(&str, Change)>> {
        (options.text("only") != "g-cancels").then(|| vec![("with_negatives", Change::Same)])
    }

    fn prepare(&self, _: &mut PartSolver<'_>, position: &Position) -> Result<PlayedRow> {
        play(position)
    }

    fn keeps(&self, options: &Settings, [g, h]: [&PlayedRow; 2]) -> bool {
        match options.text("only") {
            "g-cancels" => g.with_negative == 0,
            "both-cancel" => g.with_negative == 0 && h.with_negative == 0,
            _ => true,
        }
    }

    fn append(
        &self,
        _: &mut PartSolver<'_>,
        [g, h]: [&PlayedRow; 2],
        rows: &mut Rows<'_>,
    ) -> Result<()> {
        let row = PlayedPair {
            h_score: h.score,
            with_negatives: minimax::score(&[&g.row, &g.negative, &h.row, &h.negative])?,
            beside_negative: minimax::score(&[&g.row, &g.negative, &h.row])?,
            beside_copy: minimax::score(&[&g.row, &g.row, &h.row])?,
        };
        row.append_to(rows);
        Ok(())
    }
}
