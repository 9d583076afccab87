//! Coin rows by plain minimax, to test the theory of stakes against play.

use anyhow::Result;

use super::COIN_ROWS;
use crate::census::pairs::of_pairs;
use crate::census::shapes::{EachPair, EachPosition, Output, Turn};
use crate::census::{Census, PartSolver};
use crate::game::coins::{self, minimax};
use crate::game::partition::Partition;
use crate::rulesets::kit::Position;
use crate::rulesets::kit::settings::{Accepts, Key};
use crate::rulesets::take_ends::{self, CoinRow};
use crate::store::Column;

pub const OPENINGS: Census = Census {
    applies_to: COIN_ROWS,
    admits: |job| job.refuse_sums(Position::is_sum),
    ..Census::new(
        "openings",
        &EachPosition::new(
            openings,
            &[&Output::one_row(
                "coin row, with its four first moves beside its negative, by minimax",
                opening_columns,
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

fn play(_: &mut PartSolver<'_>, position: &Position) -> Result<PlayedRow> {
    let row: &CoinRow = &position.terms()[0];
    let negative = coins::negative(row);
    Ok(PlayedRow {
        score: minimax::score(&[row])?,
        with_negative: minimax::score(&[row, &negative])?,
        row: row.clone(),
        negative,
    })
}

struct Openings {
    played: PlayedRow,
    moves: [i64; 4],
    signatures: [String; 2],
    shape: String,
    unpaired: String,
}

fn opening_columns() -> Vec<Column<Openings>> {
    let opening = |place: usize, name: &'static str, meaning: &'static str| {
        Column::new(name, meaning, move |row: &Openings| row.moves[place])
    };
    vec![
        Column::new(
            "score",
            "The first mover's margin in the row alone.",
            |row: &Openings| row.played.score,
        ),
        Column::new(
            "score_with_negative",
            "The first mover's margin in the row beside its negative.",
            |row: &Openings| row.played.with_negative,
        ),
        opening(
            0,
            "take_left",
            "That margin after opening with the row's left coin.",
        ),
        opening(
            1,
            "take_right",
            "That margin after opening with the row's right coin.",
        ),
        opening(
            2,
            "take_negative_left",
            "That margin after opening with the negative's left coin.",
        ),
        opening(
            3,
            "take_negative_right",
            "That margin after opening with the negative's right coin.",
        ),
        Column::text("signature", "The row's signature.", |row: &Openings| {
            &row.signatures[0]
        }),
        Column::text(
            "negative_signature",
            "The negative's signature.",
            |row: &Openings| &row.signatures[1],
        ),
        Column::text(
            "shape",
            "The row with its first coin value written `a`, its second `b`, and so on.",
            |row: &Openings| &row.shape,
        ),
        Column::text(
            "without_pairs",
            "What is left when adjacent equal coins are deleted, again and again.",
            |row: &Openings| &row.unpaired,
        ),
    ]
}

fn openings(solver: &mut PartSolver<'_>, turn: &Turn<'_>) -> Result<Openings> {
    let played = play(solver, turn.position)?;
    let row = &played.row[..];
    let negative = &played.negative[..];
    let last = played.row.len() - 1;
    let letter = |class: usize| char::from_u32('a' as u32 + class as u32).unwrap_or('?');
    Ok(Openings {
        moves: [
            row[0] - minimax::score(&[&row[1..], negative])?,
            row[last] - minimax::score(&[&row[..last], negative])?,
            negative[0] - minimax::score(&[row, &negative[1..]])?,
            negative[last] - minimax::score(&[row, &negative[..last]])?,
        ],
        signatures: [row, negative]
            .map(|row| coins::signature_text(&coins::signature(&[row.to_vec()]))),
        shape: Partition::by_key(row)
            .into_classes()
            .into_iter()
            .map(letter)
            .collect(),
        unpaired: take_ends::print(&[coins::without_pairs(row)]),
        played,
    })
}

pub const SCORE_PAIRS: Census = Census {
    applies_to: COIN_ROWS,
    admits: |job| job.refuse_sums(Position::is_sum),
    keys: &[Key::new(
        "only",
        "Which pairs are kept: all, those whose `g` cancels, or those in which both rows cancel.",
        Accepts::Choice(&["all", "g-cancels", "both-cancel"]),
    )],
    ..of_pairs(
        "score-pairs",
        &EachPair {
            row: "pair of coin rows, by minimax",
            prepare: play,
            columns: || {
                let column = |place: usize, name: &'static str, meaning: &'static str| {
                    Column::new(name, meaning, move |row: &[i64; 4]| row[place])
                };
                vec![
                    column(0, "h_score", "The score of `h` alone."),
                    column(
                        1,
                        "with_negatives",
                        "The score of `g` and `h` beside both their negatives.",
                    ),
                    column(
                        2,
                        "beside_negative",
                        "The score of `h` beside `g` and the negative of `g`.",
                    ),
                    column(
                        3,
                        "beside_copy",
                        "The score of `h` beside two copies of `g`.",
                    ),
                ]
            },
            solve: |_, g, h| {
                Ok([
                    h.score,
                    minimax::score(&[&g.row, &g.negative, &h.row, &h.negative])?,
                    minimax::score(&[&g.row, &g.negative, &h.row])?,
                    minimax::score(&[&g.row, &g.row, &h.row])?,
                ])
            },
            keep: Some(|options, g, h| match options.text("only") {
                "g-cancels" => g.with_negative == 0,
                "both-cancel" => g.with_negative == 0 && h.with_negative == 0,
                _ => true,
            }),
        },
    )
};
