//! `quotients`: each position's misère quotient, proved, with its certificate.

mod closure;
mod followers;
mod recheck;
mod rows;

use anyhow::{Result, bail};

pub use closure::NamedClosure;
pub use rows::{Summary, generators};

use super::shapes::{EachPosition, Output, Turn};
use super::{Census, Certificates, PartSolver};
use crate::game;
use crate::game::quotient::Verdict;
use crate::settings::{Accepts, Key};

pub const QUOTIENTS: Census = Census {
    keys: &[Key::new(
        "followers",
        "Whether to add the table `_followers`, with the classes of single followers.",
        Accepts::Flag(false),
    )],
    budget_shapes_rows: true,
    certificates: Some(Certificates {
        tables: recheck::TABLES,
        recheck: recheck::part,
    }),
    ..Census::new("quotients", &SHAPE)
};

const SHAPE: EachPosition<NamedClosure> = EachPosition {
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

fn solve(solver: &mut PartSolver<'_>, turn: &Turn<'_>) -> Result<NamedClosure> {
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
