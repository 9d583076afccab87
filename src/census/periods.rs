//! `periods`: the period of a heap game's nim-sequence, where one is proved.

use std::any::TypeId;

use anyhow::{Context, Result, ensure};

use super::row::row;
use super::shapes::{Output, WholePopulation};
use super::{AppliesTo, Census, DependsOn, Job, PartSolver};
use crate::rulesets::heaps::{Counters, Heaps};
use crate::solve::Ruleset;

pub const PERIODS: Census = Census {
    applies_to: AppliesTo::Terms(TypeId::of::<Counters>),
    depends_on: DependsOn::SizeNumber,
    largest_size: Some(10_000_000),
    admits,
    ..Census::new(
        "periods",
        &WholePopulation {
            work: |job| Ok(job.work_by_size(1 + u128::from(job.size().unwrap_or(0)))),
            solve: search,
            outputs: &[&Output::one_row("heap rule and size").without_positions()],
        },
    )
};

/// Each size is searched for by itself.
const MOST_SIZES: usize = 1000;

row! {
    struct Searched {
        /// The largest heap that the search may use.
        size: u32,
        /// The least period of the nim-sequence, proved by the Guy–Smith theorem. Null if the heaps
        /// up to `size` prove none.
        period: Option<usize>,
        /// The first heap from which the period holds.
        periodic_from: Option<usize>,
        /// The least `size` that proves the period.
        proved_at: Option<usize>,
        /// Among the heaps up to `size`. Where a period is proved, no heap has a larger one.
        largest_nim_value: u32,
    }
}

fn heaps(job: &Job) -> Result<Heaps> {
    Ok(Heaps::new(job.game().variant.text("rule"))?)
}

fn admits(job: &Job) -> Result<()> {
    let variant = &job.game().variant;
    ensure!(
        variant.number("max_heaps") == Some(1),
        "a nim-sequence is of single heaps; take \"max_heaps\" out of the variant"
    );
    ensure!(
        heaps(job)?.is_impartial(),
        "\"{}\" is partizan, and has no nim-sequence",
        variant.text("rule")
    );
    ensure!(
        job.population.sizes().map_or(0, |it| it.size_hint().0) <= MOST_SIZES,
        "each size is a search of its own, and the limit is {MOST_SIZES}; \
         give only the largest heap, as in size = 100000"
    );
    Ok(())
}

fn search(solver: &mut PartSolver<'_>) -> Result<Searched> {
    let size = solver.job.size().unwrap_or(0);
    let found = heaps(solver.job)?.periodicity(&mut solver.calculator, size);
    let found = found.context("the game is partizan")??;
    Ok(Searched {
        size,
        period: found.proved.map(|it| it.period),
        periodic_from: found.proved.map(|it| it.from),
        proved_at: found.proved.map(|it| it.last_heap),
        largest_nim_value: found.largest_value,
    })
}
