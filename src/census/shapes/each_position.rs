//! Rows for each position, with columns of the census's own.

use anyhow::Result;

use super::output::Outputs;
use super::{COST_APART, Layout, Shape, leading};
use crate::census::{Job, PartSolver};
use crate::game::Value;
use crate::populations::{Chunk, MEMBER_BYTES, Member};
use crate::rulesets::kit::Position;
use crate::store::{Rows, Sink};

/// The position whose turn it is.
pub struct Turn<'a> {
    pub position: &'a Position,
    /// Its place in the population.
    pub place: u64,
    /// The values of the second population.
    pub partners: &'a [Value],
}

pub struct EachPosition<Subject: 'static> {
    pub solve: fn(&mut PartSolver<'_>, &Turn<'_>) -> Result<Subject>,
    pub outputs: Outputs<Subject>,
    pub gives_one_row: bool,
    /// The work of one position, in the units of [`Chunk::cost`].
    pub cost: u64,
    /// Whether each position gets an engine of its own, since what it leaves there is of no use to
    /// the next.
    pub is_isolated: bool,
}

impl<Subject> EachPosition<Subject> {
    pub const fn new(
        solve: fn(&mut PartSolver<'_>, &Turn<'_>) -> Result<Subject>,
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
        self.outputs
            .iter()
            .filter_map(|output| output.layout(job))
            .collect()
    }

    fn chunks(&self, job: &Job) -> Result<Vec<Chunk>> {
        let chunks = Chunk::ranges(job.count()?, self.cost)?.into_iter();
        Ok(chunks
            .map(|chunk| {
                if self.gives_one_row {
                    chunk
                } else {
                    chunk.with_unknown_rows()
                }
            })
            .collect())
    }

    fn fill(
        &self,
        solver: &mut PartSolver<'_>,
        chunk: &Chunk,
        tables: &mut [(usize, Rows<'_>)],
    ) -> Result<()> {
        let partners = solver.on_partners(|solver, member, _| solver.value(&member.position))?;
        for (place, member) in
            (chunk.places().start..).zip(solver.job.population.members_at(chunk.places())?)
        {
            let mut isolated = self.is_isolated.then(|| solver.afresh());
            isolated
                .as_mut()
                .unwrap_or(solver)
                .on(&member.position, |solver, position| {
                    let subject = (self.solve)(
                        solver,
                        &Turn {
                            position,
                            place,
                            partners: &partners,
                        },
                    )?;
                    for (table, rows) in tables.iter_mut() {
                        self.outputs[*table].write(solver, &subject, Some(&member), rows)?;
                    }
                    Ok(())
                })?;
        }
        Ok(())
    }

    fn known_rows(&self, job: &Job) -> Result<Option<u128>> {
        self.gives_one_row.then(|| job.count()).transpose()
    }

    fn memory_to_start(&self, job: &Job, chunk: &Chunk) -> Result<f64> {
        Ok(MEMBER_BYTES * (chunk.length() as f64 + job.count_partners()? as f64))
    }
}
