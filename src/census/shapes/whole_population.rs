//! Rows about a population that is solved as one.

use anyhow::Result;

use super::output::Outputs;
use super::{Layout, Shape};
use crate::census::{Job, PartSolver};
use crate::populations::Work;
use crate::solve::Span;
use crate::store::Rows;

pub struct WholePopulation<Subject: 'static> {
    /// How much there is to do, or why it is refused.
    pub work: fn(&Job) -> Result<Work>,
    pub solve: fn(&mut PartSolver<'_>) -> Result<Subject>,
    pub outputs: Outputs<Subject>,
}

impl<Subject> Shape for WholePopulation<Subject> {
    fn layouts(&self, job: &Job) -> Vec<Layout> {
        self.outputs.iter().flat_map(|it| it.layout(job)).collect()
    }

    fn work(&self, job: &Job) -> Result<Work> {
        (self.work)(job)
    }

    /// Such a table may keep one of each set of positions that are alike.
    fn has_every_position(&self, _job: &Job) -> bool {
        false
    }

    fn fill(
        &self,
        solver: &mut PartSolver<'_>,
        _: &Span,
        tables: &mut [(usize, Rows<'_>)],
    ) -> Result<()> {
        let subject = (self.solve)(solver)?;
        tables
            .iter_mut()
            .try_for_each(|(table, rows)| self.outputs[*table].write(solver, &subject, None, rows))
    }
}
