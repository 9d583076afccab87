//! A table of facts about listed positions, with the columns of their census.

use anyhow::{Context, Error, Result, ensure};

use crate::census::{Census, Job, LOOPY, OUTCOMES, PartSolver};
use crate::populations::Listed;
use crate::registration::Game;
use crate::settings::{Setting, Settings};
use crate::solve::{Position, Span};
use crate::store::{Batch, Cell, Type};

/// Which columns are asked for.
pub struct Columns {
    pub facts: Vec<String>,
    pub without: Vec<String>,
    pub outcome_only: bool,
    pub loopy: bool,
    pub misere: bool,
}

pub struct ListTable {
    pub columns: Vec<(String, Type)>,
    census: &'static Census,
    job: Job,
}

impl ListTable {
    /// Fails if the game lacks one of the columns, which is known before any list is read.
    pub fn new(game: &Game, asked: &Columns, budget: u64) -> Result<ListTable> {
        let (census, flag) = match (asked.loopy, asked.outcome_only) {
            (true, _) => (&LOOPY, "--loopy"),
            (false, true) => (&OUTCOMES, "--outcome-only"),
            (false, false) => (Census::usual(&game.ruleset), ""),
        };
        ensure!(
            census.suits(&game.ruleset),
            "{flag} does not apply to a scoring game"
        );
        ensure!(
            !(asked.loopy && asked.misere),
            "--loopy is for normal play, and cannot go with --misere"
        );
        let mut options = Settings::defaults(census.keys);
        if asked.misere {
            let key = census.keys.iter().find(|key| key.name == "misere");
            let key = key.context("--misere does not apply to a scoring game")?;
            options
                .set(key, Some(Setting::Flag(true)))
                .map_err(Error::msg)?;
        }
        let facts = census.preset(&options);
        let mut job = Job::new(Listed::of(game.clone(), []), options, facts, budget);
        if asked.loopy && asked.outcome_only {
            let others = job
                .facts
                .fields()
                .into_iter()
                .filter(|it| it.name != "outcome");
            others.for_each(|field| job.facts.remove(&field.name));
        }
        for name in asked.without.iter().filter(|name| !name.trim().is_empty()) {
            let left_out = census.leave_out(&mut job, name);
            left_out.map_err(Error::msg).context("--without")?;
        }
        for name in asked.facts.iter().filter(|name| !name.trim().is_empty()) {
            ensure!(
                census.facts.is_some(),
                "--facts: the columns of {} are fixed",
                game.ruleset.name
            );
            job.add_fact(name).map_err(Error::msg).context("--facts")?;
        }
        (census.settle_columns)(std::slice::from_mut(&mut job));
        let layout = census.layouts(&job).remove(0);
        let names = layout.check_names().map_err(Error::msg);
        names.with_context(|| game.ruleset.name.clone())?;
        let fields = layout.fields.into_iter();
        Ok(ListTable {
            columns: Vec::from_iter(fields.map(|field| (field.name.into_owned(), field.kind))),
            census,
            job,
        })
    }

    /// Hands `take` the row of each position, with its index, as soon as it is solved. An error in
    /// solving starts with what `place` gives for that index.
    pub fn solve(
        &self,
        positions: impl IntoIterator<Item = Position>,
        place: impl Fn(usize) -> String,
        mut take: impl FnMut(usize, Vec<Cell>) -> Result<()>,
    ) -> Result<()> {
        let job = Job {
            population: Listed::of(self.job.game().clone(), positions),
            ..self.job.clone()
        };
        let mut index = 0;
        let work = self.census.work(&job)?;
        for places in work.ranges()? {
            let span = Span::Ordinals(places);
            let mut solver = PartSolver::new(&job);
            solver.is_watched = true;
            let sink = |batch: Batch<'_>| {
                take(index, batch.row(0))?;
                index += 1;
                Ok(())
            };
            let written = self
                .census
                .write(&mut solver, &span, vec![(0, Box::new(sink))]);
            written.with_context(|| place(index))?;
        }
        Ok(())
    }
}
