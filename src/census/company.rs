//! `company`: each position's normal-play outcome beside every member of a second population.

use anyhow::Result;

use super::shapes::{EachPosition, Output, Visited};
use super::{Census, PartSolver, With};
use crate::census::row::row;
use crate::game::{ByPlayer, Outcome};

pub const COMPANY: Census = Census {
    with: With::Required,
    ..Census::new(
        "company",
        &EachPosition::new(
            signature,
            &[&Output::one_row(
                "position, with its outcomes beside a list of contexts",
            )],
        ),
    )
};

row! {
    struct CompanyRow {
        /// Who wins under normal play beside each member of `with`, one letter each, by size and
        /// then ordinal.
        signature: String,
    }
}

fn signature(solver: &mut PartSolver<'_>, turn: &Visited<'_>) -> Result<CompanyRow> {
    let g = solver.value(turn.position)?;
    let calculator = &mut solver.calculator;
    let beside = |&context| {
        // Left wins `g + context` moving first unless `g ≤ −context`.
        let negative = calculator.negative(context)?;
        let first_wins = ByPlayer([
            !calculator.at_most(g, negative)?,
            !calculator.at_most(negative, g)?,
        ]);
        Ok(Outcome::from_first_wins(first_wins).letter())
    };
    let signature = turn.partners.iter().map(beside).collect::<Result<_>>()?;
    Ok(CompanyRow { signature })
}
