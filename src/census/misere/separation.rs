//! `separation`: few addends that tell apart all that the whole universe does.

use anyhow::Result;

use super::classified::{Classified, DistinctGames};
use super::signatures;
use super::universe::{REDUCE, forms_at};
use crate::census::row::row;
use crate::census::shapes::{Out, Output, WholePopulation};
use crate::census::{Census, DependsOn, Job, PartSolver};
use crate::game::misere::{Matrix, Separator};
use crate::game::partition::Partition;
use crate::populations::Work;
use crate::settings::{Accepts, Key};

pub const SEPARATION: Census = Census {
    keys: &[
        REDUCE,
        Key::new(
            "effort",
            "Millions of steps after which each exhaustive search gives up, leaving a bound or a null.",
            Accepts::Number {
                least: 0,
                most: 1_000_000_000,
                default: Some(1000),
            },
        ),
    ],
    depends_on: DependsOn::AllSizes,
    ..Census::new(
        "separation",
        &WholePopulation {
            work: |job| cost(job).map(Work::whole),
            solve: Classified::of_population,
            outputs: &[&Output::new(
                "method and addend of its separating set; step 1 is the empty sum",
                rows,
            )
            .without_positions()],
        },
    )
};

row! {
    struct SeparationStep {
        /// `greedy`, or `search` for the smallest set that branch and bound found.
        method: &'static str,
        /// The number of addends so far, the empty sum counted.
        step: usize,
        /// The addend: its parts joined by ` + `, or `0` for the empty sum.
        addend: String,
        /// The classes left by the addends so far.
        classes: usize,
        /// Greedy only: the fewest classes at this step under any tie-break. Null if not searched.
        tie_low: Option<usize>,
        /// Greedy only: the most classes at this step under any tie-break. Null if not searched.
        tie_high: Option<usize>,
        /// The most classes that any set of this many addends leaves. Null if not searched.
        most_possible: Option<usize>,
        /// The size of this method's set: an upper bound on the minimum.
        set_size: usize,
        /// No separating set with the empty sum is smaller than this: proved by search.
        lower_bound: usize,
        /// Whether `set_size` meets `lower_bound`.
        proved_minimal: bool,
    }
}

fn cost(job: &Job) -> Result<u128> {
    // The searches take several times as long as the signatures, and a while even when those are
    // few.
    const TIMES_SIGNATURES: u128 = 4;
    const LEAST: u128 = 1_000_000;
    Ok(signatures::cost(job)?
        .saturating_mul(TIMES_SIGNATURES)
        .saturating_add(LEAST))
}

fn rows(
    solver: &mut PartSolver<'_>,
    (_, classified): &DistinctGames,
    out: &mut Out<'_, '_, SeparationStep>,
) -> Result<()> {
    let addends = &classified.sums;
    let games = forms_at(&classified.games, &classified.quotient.classes.firsts());
    if games.is_empty() {
        return Ok(());
    }
    let distinct = Partition::by_key(&addends.forms).firsts();
    let contexts = forms_at(&addends.forms, &distinct);
    let matrix = Matrix::solve(&mut solver.calculator.engine.misere(), &games, &contexts)?;

    let effort = solver.job.options.number("effort").unwrap_or(0) as u64 * 1_000_000;
    let effort = effort.min(solver.engine().budget().steps_in_hand());
    let separator = Separator::new(&matrix, games.len(), effort);
    let greedy = separator.greedy();
    let smallest = separator.smallest(greedy.clone());
    let ranges = separator.greedy_ranges(greedy.len());
    let most_possible = separator.most_possible(smallest.contexts.len() - 1);
    for (method, set, ranges) in [
        ("greedy", &greedy, &ranges[..]),
        ("search", &smallest.contexts, &[]),
    ] {
        for (index, classes) in separator.curve(set).into_iter().enumerate() {
            out.push(&SeparationStep {
                method,
                step: index + 1,
                addend: addends.name(distinct[set[index]]),
                classes,
                tie_low: ranges.get(index).map(|range| range.0),
                tie_high: ranges.get(index).map(|range| range.1),
                most_possible: if index + 1 >= smallest.contexts.len() {
                    Some(games.len())
                } else {
                    most_possible.get(index).copied()
                },
                set_size: set.len(),
                lower_bound: smallest.lower_bound,
                proved_minimal: set.len() == smallest.lower_bound,
            })?;
        }
    }
    Ok(())
}
