//! The tables that a census writes for a job, less the columns that the job leaves out.

use anyhow::{Result, anyhow};

use super::shapes::leading;
use super::{Census, Job, Layout, PartSolver};
use crate::game::Error;
use crate::input::find_named;
use crate::populations::Work;
use crate::solve::Span;
use crate::store::{Field, Rows, Sink, Type};

impl Census {
    /// Its own table, and then its companions.
    pub fn layouts(&self, job: &Job) -> Vec<Layout> {
        let mut layouts = self.shape_of(job).layouts(job);
        for layout in &mut layouts {
            layout.fields.retain(|field| !job.leaves_out(&field.name));
        }
        layouts
    }

    pub fn work(&self, job: &Job) -> Result<Work> {
        let mut work = self.shape_of(job).work(job)?;
        if job.populations().any(|population| population.has_gaps()) {
            work.rows = None;
        }
        Ok(work)
    }

    /// Leaves out a column by the name that a user typed: any fact, or else a column of doubles.
    pub fn leave_out(&self, job: &mut Job, name: &str) -> Result<(), String> {
        let mut fields = self.preset(&job.options).fields();
        if self.facts.is_none() {
            fields = self.shape_of(job).layouts(job).swap_remove(0).fields;
            fields.retain(has_doubles);
        }
        let names = fields.iter().map(|field| (&field.name, &field.name));
        let typed = name.trim().to_lowercase();
        let name = find_named(names, &typed, "column", " to leave out")?;
        if job.facts.is_loopy && name == "outcome" {
            return Err(
                "a loopy table keeps its outcome, which tells a draw from an unknown result".into(),
            );
        }
        job.facts.remove(name);
        job.without.push(name.to_string());
        // The kind would cost as much as the sides, from which it is read.
        if job.leaves_out("onside") && job.leaves_out("offside") {
            job.facts.remove("kind");
        }
        job.without.sort();
        job.without.dedup();
        Ok(())
    }

    /// Hands the rows of a span to a sink for each table that is wanted, given by its place among
    /// the layouts.
    pub fn write(
        &self,
        solver: &mut PartSolver<'_>,
        span: &Span,
        sinks: Vec<(usize, Sink<'_>)>,
    ) -> Result<()> {
        let job = solver.job;
        let layouts = self.shape_of(job).layouts(job);
        let mut tables = Vec::new();
        for (place, sink) in sinks {
            let fields = layouts[place].fields.clone();
            let mut rows = Rows::new(fields, leading::variant_cells(job), sink);
            rows.left_out = job.without.clone();
            rows.is_unbatched = solver.is_watched;
            tables.push((place, rows));
        }
        let filled = self.shape_of(job).fill(solver, span, &mut tables);
        filled.map_err(|error| match error.downcast_ref() {
            Some(Error::Inexact) => with_remedy(&error, job, &layouts[0]),
            _ => error,
        })?;
        tables.iter_mut().try_for_each(|(_, rows)| rows.flush())
    }
}

fn has_doubles(field: &Field) -> bool {
    field.kind == Type::Double
}

/// Says how to do without doubles, after an error about one that is not exact.
fn with_remedy(error: &anyhow::Error, job: &Job, layout: &Layout) -> anyhow::Error {
    let doubles = layout.fields.iter().filter(|field| has_doubles(field));
    let mut names = Vec::from_iter(doubles.map(|field| field.name.to_string()));
    names.retain(|name| !job.leaves_out(name));
    names.extend_from_slice(&job.without);
    let mut places = Vec::from_iter(error.chain().map(ToString::to_string));
    places.pop();
    let remedy = anyhow!(
        "{}\nTo leave out the columns of doubles, add without = {names:?} to the table, \
         or give solve --without {}",
        places.join(", "),
        names.join(",")
    );
    remedy.context(Error::Inexact)
}
