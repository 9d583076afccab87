//! Rows about a population that is solved as one.

use anyhow::Result;

use super::output::Outputs;
use super::{Layout, Sampling, Shape};
use crate::census::{Job, PartSolver};
use crate::populations::Chunk;
use crate::store::Rows;

pub struct WholePopulation<Subject: 'static> {
    /// The work, in the units of [`Chunk::cost`], or why it is refused.
    pub cost: fn(&Job) -> Result<u128>,
    pub solve: fn(&mut PartSolver<'_>) -> Result<Subject>,
    pub outputs: Outputs<Subject>,
}

impl<Subject> Shape for WholePopulation<Subject> {
    fn layouts(&self, job: &Job) -> Vec<Layout> {
        self.outputs
            .iter()
            .filter_map(|output| output.layout(job))
            .collect()
    }

    fn chunks(&self, job: &Job) -> Result<Vec<Chunk>> {
        Ok(vec![Chunk::whole((self.cost)(job)?)])
    }

    fn fill(
        &self,
        solver: &mut PartSolver<'_>,
        _: &Chunk,
        tables: &mut [(usize, Rows<'_>)],
    ) -> Result<()> {
        let subject = (self.solve)(solver)?;
        tables
            .iter_mut()
            .try_for_each(|(table, rows)| self.outputs[*table].write(solver, &subject, None, rows))
    }

    fn sampling(&self, _: &Job, _: &Chunk) -> Sampling {
        Sampling::SmallerPopulations
    }
}
