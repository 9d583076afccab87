//! Rows for each position, with columns of the census's own.

use anyhow::Result;

use super::output::Outputs;
use super::{COST_APART, Layout, Shape, leading};
use crate::census::{Job, PartSolver};
use crate::game::Value;
use crate::populations::{Member, Work};
use crate::solve::{Position, Span};
use crate::store::{Rows, Sink};

/// The position whose turn it is.
pub struct Visited<'a> {
    pub position: &'a Position,
    /// Its place in the population.
    pub place: u64,
    /// The values of the second population.
    pub partners: &'a [Value],
}

pub struct EachPosition<Subject: 'static> {
    pub solve: fn(&mut PartSolver<'_>, &Visited<'_>) -> Result<Subject>,
    pub outputs: Outputs<Subject>,
    pub gives_one_row: bool,
    /// The work of one position, in the units of [`Work::cost_each`].
    pub cost: u64,
    /// Whether each position gets an engine of its own, since what it leaves there is of no use to
    /// the next.
    pub is_isolated: bool,
}

impl<Subject> EachPosition<Subject> {
    pub const fn new(
        solve: fn(&mut PartSolver<'_>, &Visited<'_>) -> Result<Subject>,
        outputs: Outputs<Subject>,
    ) -> Self {
        EachPosition {
            solve,
            outputs,
            gives_one_row: true,
            cost: COST_APART,
            is_isolated: false,
        }
    }

    /// Hands a sink the rows that one table has of a member that is already solved.
    pub fn write_solved(
        &self,
        solver: &mut PartSolver<'_>,
        (member, subject): (&Member, &Subject),
        table: usize,
        sink: Sink<'_>,
    ) -> Result<()> {
        let fields = self.layouts(solver.job).swap_remove(table).fields;
        let mut rows = Rows::new(fields, leading::variant_cells(solver.job), sink);
        self.outputs[table].write(solver, subject, Some(member), &mut rows)?;
        rows.flush()
    }
}

impl<Subject> Shape for EachPosition<Subject> {
    fn layouts(&self, job: &Job) -> Vec<Layout> {
        self.outputs.iter().flat_map(|it| it.layout(job)).collect()
    }

    fn work(&self, job: &Job) -> Result<Work> {
        Ok(Work::of_places(job.count()?, self.cost, self.gives_one_row))
    }

    fn fill(
        &self,
        solver: &mut PartSolver<'_>,
        span: &Span,
        tables: &mut [(usize, Rows<'_>)],
    ) -> Result<()> {
        let partners = solver.on_partners(|solver, member, _| solver.value(&member.position))?;
        let members = solver.job.population.members_at(span.places())?;
        for (place, member) in (span.places().start..).zip(members) {
            let turn = Visited {
                position: &member.position,
                place: member.ordinal.map_or(place, i64::cast_unsigned),
                partners: &partners,
            };
            let mut isolated = self.is_isolated.then(|| solver.afresh());
            let solver = isolated.as_mut().unwrap_or(solver);
            solver.on(turn.position, |solver, _| {
                let subject = (self.solve)(solver, &turn)?;
                for (table, rows) in tables.iter_mut() {
                    self.outputs[*table].write(solver, &subject, Some(&member), rows)?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}
