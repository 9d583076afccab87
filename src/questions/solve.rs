//! A table of facts about listed positions, with the columns of their census.

use std::collections::HashMap;

use anyhow::{Context, Error, Result, ensure};

use crate::census::{Census, Job, OUTCOMES, PartSolver};
use crate::facts::Selection;
use crate::populations::Listed;
use crate::rulesets::Game;
use crate::rulesets::kit::settings::{Setting, Settings};
use crate::rulesets::kit::{AtPosition, Position};
use crate::store::{Batch, Cell, Type};

/// Which columns are asked for.
pub struct Columns {
    pub facts: Vec<String>,
    pub outcome_only: bool,
    pub misere: bool,
}

/// The census that has the columns asked for, with its options and its facts.
pub struct FoundColumns {
    census: &'static Census,
    options: Settings,
    facts: Selection,
}

pub struct ListTable {
    pub columns: Vec<(String, Type)>,
    census: &'static Census,
    job: Job,
}

impl Columns {
    /// Fails if the game lacks one of them, which is known before any list is read.
    pub fn find(&self, game: &Game) -> Result<FoundColumns> {
        let census = match self.outcome_only {
            true => &OUTCOMES,
            false => Census::usual(&game.ruleset),
        };
        ensure!(
            census.suits(&game.ruleset),
            "--outcome-only does not apply to a scoring game"
        );
        let mut options = Settings::defaults(census.keys);
        if self.misere {
            let key = census.keys.iter().find(|key| key.name == "misere");
            let key = key.context("--misere does not apply to a scoring game")?;
            options
                .set(key, Some(Setting::Flag(true)))
                .map_err(Error::msg)?;
        }
        let mut facts = census.preset(&options);
        for name in self.facts.iter().filter(|name| !name.trim().is_empty()) {
            ensure!(
                census.facts.is_some(),
                "--facts: the columns of {} are fixed",
                game.ruleset.name
            );
            facts
                .add(name, game.ruleset.play)
                .map_err(Error::msg)
                .context("--facts")?;
        }
        Ok(FoundColumns {
            census,
            options,
            facts,
        })
    }
}

impl ListTable {
    pub fn new(
        game: Game,
        positions: impl IntoIterator<Item = Position>,
        columns: FoundColumns,
        budget: u64,
    ) -> Result<ListTable> {
        let FoundColumns {
            census,
            options,
            facts,
        } = columns;
        let job = Job::new(Listed::of(game, positions), options, facts, budget);
        let layout = census.shape.layouts(&job).remove(0);
        let names = layout.check_names().map_err(Error::msg);
        names.with_context(|| job.population.game().ruleset.name.to_string())?;
        let fields = layout.fields.into_iter();
        Ok(ListTable {
            columns: Vec::from_iter(fields.map(|field| (field.name.into_owned(), field.kind))),
            census,
            job,
        })
    }

    /// One row for each position. An error or a warning starts with what `place` gives for the
    /// index of its position, if that is known.
    pub fn rows(
        &self,
        place: impl Fn(Option<usize>) -> String,
        mut warn: impl FnMut(String),
    ) -> Result<Vec<Vec<Cell>>> {
        let members = self.job.population.listed().iter().enumerate();
        let first_indices: HashMap<&str, usize> = members
            .rev()
            .map(|(index, member)| (&*member.position.text, index))
            .collect();
        let index_of = |position: &str| first_indices.get(position).copied();
        let mut rows = Vec::new();
        let mut sink = |batch: Batch<'_>| {
            rows.extend((0..batch.len()).map(|row| batch.row(row)));
            Ok(())
        };
        let shape = self.census.shape;
        for chunk in shape.chunks(&self.job)? {
            let mut solver = PartSolver::new(&self.job);
            solver.omissions = Some(Vec::new());
            if let Err(error) = shape.write(&mut solver, &chunk, vec![(0, Box::new(&mut sink))]) {
                let index = error
                    .downcast_ref::<AtPosition>()
                    .and_then(|at| index_of(&at.0));
                return Err(error.context(place(index)));
            }
            for omission in solver.omissions.iter().flatten() {
                warn(format!(
                    "{}: \"{}\" is too long to print, and is left empty",
                    place(index_of(&omission.position)),
                    omission.column
                ));
            }
        }
        Ok(rows)
    }
}
