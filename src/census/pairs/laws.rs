//! What a disjunctive sum does to values, brackets, reduced forms and stops.

use anyhow::{Context, Result};

use super::{Pairs, value};
use crate::census::positions::Facts;
use crate::census::{Census, With, Work};
use crate::game::{Player, Value};
use crate::store::Column;

pub const SUMS: Census = Census::of_pairs(
    "sums",
    "pair, with the value of its sum",
    &Pairs {
        prepare: value,
        columns: || {
            let mut columns = Facts::columns(|row: &(Facts, bool)| &row.0);
            columns.push(Column::new(
                "self_negative",
                "Whether the sum is its own negative.",
                |row: &(Facts, bool)| row.1,
            ));
            columns
        },
        solve: |work, &g, &h| {
            let sum = work.engine.add(g, h)?;
            Ok((Facts::of(&mut work.engine, sum)?, work.engine.negative(sum)? == sum))
        },
        keep: None,
    },
);

/// The brackets of `g`, `h` and `g + h`.
type Brackets = [Option<(i64, i64)>; 3];

pub const BRACKETS: Census = Census::of_pairs(
    "brackets",
    "pair, with the multiples of up around each and around the sum",
    &Pairs {
        prepare: value,
        columns: || {
            const LOW: &str = "The most ups that it is at least. Null unless it is infinitesimal.";
            const HIGH: &str = "The fewest ups that it is at most. Null unless it is infinitesimal.";
            let both = |(place, (low, high)): (usize, (&'static str, &'static str))| {
                [
                    Column::optional(low, LOW, move |row: &Brackets| Some(row[place]?.0)),
                    Column::optional(high, HIGH, move |row: &Brackets| Some(row[place]?.1)),
                ]
            };
            [("g_low", "g_high"), ("h_low", "h_high"), ("sum_low", "sum_high")]
                .into_iter()
                .enumerate()
                .flat_map(both)
                .collect()
        },
        solve: |work, &g, &h| {
            let sum = work.engine.add(g, h)?;
            Ok([work.engine.bracket(g)?, work.engine.bracket(h)?, work.engine.bracket(sum)?])
        },
        keep: None,
    },
);

/// The reduced form of `g + h`; the sum of the two reduced forms; and that sum reduced again.
type Reductions = [std::sync::Arc<str>; 3];

pub const REDUCTIONS: Census = Census::of_pairs(
    "reductions",
    "pair, with its sum reduced before and after adding",
    &Pairs {
        prepare: value,
        columns: || {
            vec![
                Column::game("reduced_sum", "The reduced form of `g + h`.", |row: &Reductions| &row[0]),
                Column::game("sum_of_reduced", "The sum of the reduced forms of `g` and `h`.", |row: &Reductions| {
                    &row[1]
                }),
                Column::game("second_pass", "The reduced form of `sum_of_reduced`.", |row: &Reductions| &row[2]),
            ]
        },
        solve: |work, &g, &h| {
            let engine = &mut work.engine;
            let (sum, parts) = (engine.add(g, h)?, (engine.reduced(g)?, engine.reduced(h)?));
            let sum_of_reduced = engine.add(parts.0, parts.1)?;
            let (reduced_sum, second_pass) = (engine.reduced(sum)?, engine.reduced(sum_of_reduced)?);
            Ok([
                engine.shared_text(reduced_sum)?,
                engine.shared_text(sum_of_reduced)?,
                engine.shared_text(second_pass)?,
            ])
        },
        keep: None,
    },
);

struct Translation {
    shift: f64,
    is_number: bool,
    temperature: f64,
    stops: [f64; 2],
    moved: Facts,
}

pub const TRANSLATIONS: Census = Census {
    with: With::Required,
    admits: |job| {
        Work::new(job).on_partners(|work, member, _| value(work, member).and_then(|h| shift(work, h))).map(drop)
    },
    ..Census::of_pairs(
        "translations",
        "game and number added to it; `value` and the columns after it describe the sum",
        &Pairs { prepare: value, columns: translation_columns, solve: translate, keep: None },
    )
};

fn translation_columns() -> Vec<Column<Translation>> {
    let mut columns = vec![
        Column::new("shift", "The number `h`.", |row: &Translation| row.shift),
        Column::new("g_is_number", "Whether `g` is a number.", |row: &Translation| row.is_number),
        Column::new("g_temperature", "The temperature of `g`.", |row: &Translation| row.temperature),
        Column::new("g_left_stop", "The left stop of `g`.", |row: &Translation| row.stops[0]),
        Column::new("g_right_stop", "The right stop of `g`.", |row: &Translation| row.stops[1]),
    ];
    columns.extend(Facts::columns(|row: &Translation| &row.moved));
    columns
}

fn shift(work: &Work<'_>, h: Value) -> Result<f64> {
    Ok(work.engine.as_number(h).context("every game in \"with\" must be a number")?.to_f64()?)
}

fn translate(work: &mut Work<'_>, &g: &Value, &h: &Value) -> Result<Translation> {
    let (shift, engine) = (shift(work, h)?, &mut work.engine);
    // The engine's own sum assumes the translation principle, so the two trees are played together instead.
    let trees = (engine.form_of(g)?, engine.form_of(h)?);
    let sum = engine.side_by_side(trees.0, trees.1).and_then(|sum| engine.value_of(sum))?;
    Ok(Translation {
        shift,
        is_number: engine.as_number(g).is_some(),
        temperature: engine.temperature(g)?.to_f64()?,
        stops: [engine.stop(g, Player::Left).to_f64()?, engine.stop(g, Player::Right).to_f64()?],
        moved: Facts::of(engine, sum)?,
    })
}
