//! `stalks`: three routes to the value of a Hackenbush stalk.

use std::any::TypeId;

use anyhow::{Result, ensure};
use smallvec::smallvec;

use super::row::{GameText, row};
use super::shapes::{EachPosition, Output, Visited};
use super::{AppliesTo, Census, Job, PartSolver};
use crate::game::{Compound, Form};
use crate::rulesets::hackenbush::{Hackenbush, Stalks};
use crate::solve::{Position, sum_of};

pub const STALKS: Census = Census {
    applies_to: AppliesTo::Terms(TypeId::of::<Stalks>),
    admits,
    ..Census::new(
        "stalks",
        &EachPosition::new(solve, &[&Output::one_row("Hackenbush stalk")]),
    )
};

row! {
    struct Routes {
        /// The value found by play.
        value: GameText,
        /// The stalk read as a binary numeral. Null if it has a green edge.
        numeral: Option<GameText>,
        /// The value of the ordinal sum of its edges, from the ground up.
        ordinal_sum: GameText,
    }
}

fn admits(job: &Job) -> Result<()> {
    job.refuse_sums(|position| position.is_sum() || stalk(position).count() > 1)?;
    for member in job.population.listed() {
        ensure!(
            !stalk(&member.position).has_branches(),
            "\"{}\" has branches, and this census takes stalks",
            member.position.text
        );
    }
    Ok(())
}

fn stalk(position: &Position) -> &Stalks {
    &position.terms()[0]
}

fn solve(solver: &mut PartSolver<'_>, turn: &Visited<'_>) -> Result<Routes> {
    let stalk = stalk(turn.position);
    let value = solver.value(turn.position)?;
    let mut nested = Form::ZERO;
    for edge in stalk.edges().rev() {
        let edge = solver.form(&sum_of(&Hackenbush::default(), smallvec![edge]))?;
        nested = solver.engine().compound(Compound::Ordinal, edge, nested)?;
    }
    Ok(Routes {
        value: solver.text(value)?,
        numeral: stalk.numeral()?.map(|it| GameText(it.to_string().into())),
        ordinal_sum: solver.value_text(nested)?,
    })
}
