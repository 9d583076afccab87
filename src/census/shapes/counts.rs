//! One row for each size, with no position listed.

use anyhow::Result;

use super::{Layout, Sampling, Shape, leading};
use crate::census::{Job, PartSolver};
use crate::populations::Chunk;
use crate::store::{Column, Rows};

pub struct Counts<Row> {
    pub row: &'static str,
    pub columns: fn() -> Vec<Column<Row>>,
    /// The work, in the units of [`Chunk::cost`], or why it is refused.
    pub cost: fn(&Job) -> Result<u64>,
    pub count: fn(&mut PartSolver<'_>) -> Result<Row>,
}

impl<Row> Shape for Counts<Row> {
    fn layouts(&self, job: &Job) -> Vec<Layout> {
        let mut fields = leading::variant_fields(job);
        fields.extend((self.columns)().into_iter().map(|column| column.field));
        vec![Layout {
            suffix: None,
            row: self.row,
            fields,
        }]
    }

    fn chunks(&self, job: &Job) -> Result<Vec<Chunk>> {
        Chunk::ranges(1, (self.cost)(job)?)
    }

    fn fill(
        &self,
        solver: &mut PartSolver<'_>,
        _: &Chunk,
        tables: &mut [(usize, Rows<'_>)],
    ) -> Result<()> {
        tables[0].1.push(&(self.columns)(), &(self.count)(solver)?)
    }

    fn known_rows(&self, _: &Job) -> Result<Option<u128>> {
        Ok(Some(1))
    }

    fn sampling(&self, _: &Job, _: &Chunk) -> Sampling {
        Sampling::SmallerPopulations
    }
}
