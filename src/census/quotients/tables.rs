//! The tables of `quotients`, and the closure that they are all written from.

use anyhow::{Result, bail};

use super::closure::NamedClosure;
use super::followers;
use super::rows::{self, Summary};
use crate::census::PartSolver;
use crate::census::shapes::{EachPosition, Output, Visited};
use crate::game;
use crate::game::quotient::Verdict;

pub(super) const SHAPE: EachPosition<NamedClosure> = EachPosition {
    solve,
    outputs: &[
        &Output::new("position", |_, closure, out| {
            out.push(&Summary::of(closure))
        }),
        &Output::new(
            "position and generator of its certificate",
            |_, closure, out| out.push_all(&rows::generators(closure)),
        )
        .companion("generators"),
        &Output::new(
            "position, generator and option of either player",
            |_, closure, out| out.push_all(&rows::options(closure)),
        )
        .companion("options"),
        &Output::new(
            "position and element of its finite quotient, or weight near 0",
            |_, closure, out| out.push_all(&rows::elements(closure)),
        )
        .companion("elements"),
        &Output::new(
            "position, generator and element of its finite quotient",
            |_, closure, out| out.push_all(&rows::products(closure)),
        )
        .companion("products"),
        &Output::new(
            "position and follower, the empty game included",
            followers::write,
        )
        .companion("followers")
        .only_with("followers"),
    ],
    gives_one_row: false,
    cost: 2000,
    is_isolated: true,
};

pub(super) fn solve(solver: &mut PartSolver<'_>, turn: &Visited<'_>) -> Result<NamedClosure> {
    let job = solver.job;
    let (rules, engine) = solver.rules_and_engine();
    // A forecast allows fewer steps. Running out of those says nothing of the position.
    let is_cut_short = engine.budget().steps_left() < job.budget;
    let closure = NamedClosure::solve(job.game(), rules, engine, turn.position)?;
    if is_cut_short && matches!(closure.solved.verdict, Verdict::Unknown(_)) {
        bail!(game::Error::OverBudget);
    }
    Ok(closure)
}
