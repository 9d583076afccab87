//! A table of facts about the positions that a search tries, with a companion of those that it
//! passes over.

use anyhow::{Context, Result};

use super::{Layout, Shape, leading};
use crate::census::{Job, PartSolver};
use crate::facts::Assessed;
use crate::game::is_over_budget;
use crate::populations::{Member, Work};
use crate::solve::{AtPosition, Span};
use crate::store::{Field, Rows, Type};

/// The suffix of the companion.
pub const PASSED_OVER: &str = "passed_over";
pub const IS_RECORD: &str = "is_record";

/// A solver is replaced once it has spent this much, which bounds its memory.
const STEPS_OF_A_SOLVER: u64 = 200_000_000;
/// The work of one step, in the units of [`Work::cost_each`].
const COST_OF_A_STEP: u128 = 1000;

pub struct SearchTable;

impl Shape for SearchTable {
    fn layouts(&self, job: &Job) -> Vec<Layout> {
        let meaning = "Whether `maximize` is greater here than at every earlier step.";
        let is_record = vec![Field::new(IS_RECORD, meaning, Type::Bool)];
        let solved = Layout {
            suffix: None,
            row: "position that a search solved",
            fields: [leading::position_fields(job), is_record, job.facts.fields()].concat(),
        };
        let passed_over = Layout {
            suffix: Some(PASSED_OVER),
            row: "position that a search passed over, since it was over the budget",
            fields: leading::position_fields(job),
        };
        vec![solved, passed_over]
    }

    fn work(&self, job: &Job) -> Result<Work> {
        Ok(Work::whole(job.count()? * COST_OF_A_STEP))
    }

    fn has_every_position(&self, _job: &Job) -> bool {
        false
    }

    /// One solver takes the positions in order. So what it remembers, and thus what is over the
    /// budget, depends on the seed alone.
    fn fill(
        &self,
        solver: &mut PartSolver<'_>,
        _: &Span,
        tables: &mut [(usize, Rows<'_>)],
    ) -> Result<()> {
        let job = solver.job;
        let search = job.population.search().context("the table has no search")?;
        let merges_images = job
            .facts
            .images_keep_objective(search.has_negating_images());
        let mut explorer = search.explorer(merges_images);
        let mut best = None;
        let mut spent = 0u64;
        while let Some(member) = explorer.next_member()? {
            if spent > STEPS_OF_A_SOLVER {
                (*solver, spent) = (solver.afresh(), 0);
            }
            let assessed = assess(solver, &member)?;
            let cost = job.budget - solver.engine().budget().steps_left();
            spent += cost;
            let wanted = usize::from(assessed.is_none());
            for (_, rows) in tables.iter_mut().filter(|(table, _)| *table == wanted) {
                leading::append_label(rows, &member.label());
                if let Some(Assessed { cells, objective }) = &assessed {
                    rows.append(Some(*objective > best));
                    cells.iter().for_each(|cell| rows.append_shared(cell));
                }
                rows.end_row()?;
            }
            if let Some(Assessed { objective, .. }) = assessed {
                best = best.max(objective);
                explorer.note(member.position, objective, cost);
            }
        }
        Ok(())
    }
}

/// `None` if the position is over the budget.
fn assess(solver: &mut PartSolver<'_>, member: &Member) -> Result<Option<Assessed>> {
    let facts = &solver.job.facts;
    solver.calculator.set_budget(solver.job.budget);
    let assessed = solver
        .solve(&member.position)
        .and_then(|solution| facts.assess(&mut solver.calculator, &member.label(), &solution));
    match assessed {
        Err(error) if is_over_budget(&error) => Ok(None),
        other => other
            .map(Some)
            .with_context(|| AtPosition(member.position.text.clone())),
    }
}
