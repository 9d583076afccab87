//! One row for each position, with the facts that the job selects.

use anyhow::Result;

use super::{COST_APART, Layout, Shape, leading};
use crate::census::{Job, PartSolver};
use crate::facts::FactWriter;
use crate::populations::{MOST_ROWS, Work};
use crate::solve::Span;
use crate::store::Rows;

pub struct FactTable {
    pub row: &'static str,
    /// Whether its facts cost no more than solving does.
    pub is_cheap: bool,
}

impl Shape for FactTable {
    fn layouts(&self, job: &Job) -> Vec<Layout> {
        let fields = [leading::position_fields(job), job.facts.fields()].concat();
        vec![Layout {
            suffix: None,
            row: self.row,
            fields,
        }]
    }

    fn work(&self, job: &Job) -> Result<Work> {
        let cost = if self.is_cheap { 1 } else { COST_APART };
        let mut work = Work::of_places(job.count()?, cost, true);
        // Both of these solve every follower, which a search for winners does not.
        let wanted = job.facts.wanted();
        if self.is_cheap && (wanted.value || wanted.loopy.is_some()) && work.places <= MOST_ROWS {
            work.families = job.population.family_sizes();
        }
        Ok(work)
    }

    fn fill(
        &self,
        solver: &mut PartSolver<'_>,
        span: &Span,
        tables: &mut [(usize, Rows<'_>)],
    ) -> Result<()> {
        let job = solver.job;
        let rows = &mut tables[0].1;
        let mut facts = FactWriter::new(&job.facts, job.budget, rows);
        let in_blocks = solver.solve_blocks(span, &mut |calculator, size, block| {
            leading::append_labels(rows, size, block);
            facts.finish_rows(calculator, block, rows)
        });
        in_blocks.unwrap_or_else(|| {
            solver.solve_each(span, &mut |calculator, label, solution| {
                leading::append_label(rows, label);
                facts.finish_row(calculator, label, solution, rows)
            })
        })
    }
}
