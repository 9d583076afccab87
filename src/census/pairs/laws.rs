//! What a disjunctive sum does to values, brackets, reduced forms and stops.

use anyhow::{Context, Result};

use super::of_pairs;
use crate::census::row::{GameText, row};
use crate::census::shapes::EachPair;
use crate::census::{Census, PartSolver, With};
use crate::facts::{USUAL, UsualFacts};
use crate::game::{Dyadic, Player, Value};
use crate::store::Change;

row! {
    struct Sum {
        facts: UsualFacts,
        /// Whether the sum is its own negative.
        self_negative: bool,
    }
}

pub const SUMS: Census = of_pairs(
    "sums",
    &EachPair {
        row: "pair, with the value of its sum",
        prepare: |solver, position| solver.value(position),
        solve: |solver, &g, &h| {
            let sum = solver.calculator.add(g, h)?;
            Ok(Sum {
                facts: solver.usual_facts(sum)?,
                self_negative: solver.calculator.negative(sum)? == sum,
            })
        },
        keep: None,
        exchanged: &[(Change::Same, &USUAL), (Change::Same, &["self_negative"])],
    },
);

row! {
    struct Brackets {
        /// The most ups that it is at least. Null unless it is infinitesimal.
        g_low: Option<i64>,
        /// The fewest ups that it is at most. Null unless it is infinitesimal.
        g_high: Option<i64>,
        /// The most ups that it is at least. Null unless it is infinitesimal.
        h_low: Option<i64>,
        /// The fewest ups that it is at most. Null unless it is infinitesimal.
        h_high: Option<i64>,
        /// The most ups that it is at least. Null unless it is infinitesimal.
        sum_low: Option<i64>,
        /// The fewest ups that it is at most. Null unless it is infinitesimal.
        sum_high: Option<i64>,
    }
}

pub const BRACKETS: Census = of_pairs(
    "brackets",
    &EachPair {
        row: "pair, with the multiples of up around each and around the sum",
        prepare: |solver, position| solver.value(position),
        solve: |solver, &g, &h| {
            let sum = solver.calculator.add(g, h)?;
            let (g_low, g_high) = solver.calculator.bracket(g)?.unzip();
            let (h_low, h_high) = solver.calculator.bracket(h)?.unzip();
            let (sum_low, sum_high) = solver.calculator.bracket(sum)?.unzip();
            Ok(Brackets {
                g_low,
                g_high,
                h_low,
                h_high,
                sum_low,
                sum_high,
            })
        },
        keep: None,
        exchanged: &[(Change::Same, &["sum_low", "sum_high"])],
    },
);

row! {
    struct Reductions {
        /// The reduced form of `g + h`.
        reduced_sum: GameText,
        /// The sum of the reduced forms of `g` and `h`.
        sum_of_reduced: GameText,
        /// The reduced form of `sum_of_reduced`.
        second_pass: GameText,
    }
}

pub const REDUCTIONS: Census = of_pairs(
    "reductions",
    &EachPair {
        row: "pair, with its sum reduced before and after adding",
        prepare: |solver, position| solver.value(position),
        solve: |solver, &g, &h| {
            let calculator = &mut solver.calculator;
            let sum = calculator.add(g, h)?;
            let reduced_g = calculator.reduced(g)?;
            let reduced_h = calculator.reduced(h)?;
            let sum_of_reduced = calculator.add(reduced_g, reduced_h)?;
            let reduced_sum = calculator.reduced(sum)?;
            let second_pass = calculator.reduced(sum_of_reduced)?;
            Ok(Reductions {
                reduced_sum: solver.text(reduced_sum)?,
                sum_of_reduced: solver.text(sum_of_reduced)?,
                second_pass: solver.text(second_pass)?,
            })
        },
        keep: None,
        exchanged: &[(
            Change::Same,
            &["reduced_sum", "sum_of_reduced", "second_pass"],
        )],
    },
);

row! {
    struct Translation {
        /// The number `h`.
        shift: f64,
        /// Whether `g` is a number.
        g_is_number: bool,
        /// The temperature of `g`.
        g_temperature: f64,
        /// The left stop of `g`.
        g_left_stop: f64,
        /// The right stop of `g`.
        g_right_stop: f64,
        moved: UsualFacts,
    }
}

pub const TRANSLATIONS: Census = Census {
    with: With::Required,
    admits: |job| {
        PartSolver::new(job)
            .on_partners(|solver, member, _| {
                solver
                    .value(&member.position)
                    .and_then(|h| shift(solver, h))
            })
            .map(drop)
    },
    ..of_pairs(
        "translations",
        &EachPair {
            row: "game and number added to it; `value` and the columns after it describe the sum",
            prepare: |solver, position| solver.value(position),
            solve: translate,
            keep: None,
            exchanged: &[],
        },
    )
};

fn shift(solver: &mut PartSolver<'_>, h: Value) -> Result<Dyadic> {
    let number = solver.calculator.as_number(h)?;
    number.context("every game in \"with\" must be a number")
}

fn translate(solver: &mut PartSolver<'_>, &g: &Value, &h: &Value) -> Result<Translation> {
    let job = solver.job;
    let shift = job.double("shift", shift(solver, h)?)?;
    let calculator = &mut solver.calculator;
    // The engine's own sum assumes the translation principle, so the two trees are played together
    // instead.
    let g_tree = calculator.engine.form_of(g)?;
    let h_tree = calculator.engine.form_of(h)?;
    let together = calculator.engine.side_by_side(g_tree, h_tree)?;
    let sum = calculator.value_of(together)?;
    Ok(Translation {
        shift,
        g_is_number: calculator.as_number(g)?.is_some(),
        g_temperature: job.double("g_temperature", calculator.temperature(g)?)?,
        g_left_stop: job.double("g_left_stop", calculator.stop(g, Player::Left)?)?,
        g_right_stop: job.double("g_right_stop", calculator.stop(g, Player::Right)?)?,
        moved: solver.usual_facts(sum)?,
    })
}
