use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use clap::Args;

use super::options::{Budget, RulesetFlags};
use super::output::{Stdout, note, warn};
use crate::census::{Census, Job, OUTCOMES, PartSolver};
use crate::input::{List, ListRow, Source, read_positions};
use crate::populations::Listed;
use crate::query::Answer;
use crate::report::export::{self, Format};
use crate::rulesets::Game;
use crate::rulesets::kit::AtPosition;
use crate::rulesets::kit::settings::{Setting, Settings};
use crate::store::{Batch, Cell, Type};

/// Solve a list of positions, in order, with the columns of their census
#[derive(Args)]
#[command(after_help = "\
FILE has one position on each line, or is a CSV or TSV file with a `position` column.

Examples:
  echo 'T.TF.' | cgt-census solve toads-and-frogs - --variant jump=false
  echo 'xxo + xo' | cgt-census solve clobber - --facts atomic_weight,birthday
  echo 'xoxoxo|oxoxox|xoxoxo' | cgt-census solve clobber - --outcome-only
  echo '-2 1 3 1 -2' | cgt-census solve take-ends - --format csv")]
pub struct Solve {
    #[command(flatten)]
    rules: RulesetFlags,
    /// The list; - is standard input
    file: PathBuf,
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
    /// Add these columns; `cgt-census list facts` names them
    #[arg(long, value_name = "FACT,...", value_delimiter = ',')]
    facts: Vec<String>,
    /// Carry the list's other columns along, as text
    #[arg(long)]
    keep: bool,
    /// Find only who wins, by a search that needs no value and so reaches larger positions
    #[arg(long)]
    outcome_only: bool,
    /// Add the column misere_outcome and, unless only outcomes are asked for, dead_ending
    #[arg(long)]
    misere: bool,
    #[command(flatten)]
    budget: Budget,
}

impl Solve {
    pub fn execute(self, out: &mut Stdout) -> Result<()> {
        let game = self.rules.game()?;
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

        let list = self.read(&game)?;
        let population = Listed::of(game, list.rows.iter().map(|row| row.position.clone()));
        let job = Job::new(population, options, facts, self.budget.steps);
        let layout = census.shape.layouts(&job).remove(0);
        let names = layout.check_names().map_err(Error::msg);
        names.with_context(|| job.population.game().ruleset.name.to_string())?;
        let mut columns: Vec<_> = layout
            .fields
            .into_iter()
            .map(|field| (field.name.into_owned(), field.kind))
            .collect();
        let kept = if self.keep {
            keep(&list, &mut columns)?
        } else {
            Vec::new()
        };
        let mut rows = solve(census, &job, &list)?;
        rows.iter_mut()
            .zip(kept)
            .for_each(|(row, kept)| row.extend(kept));
        export::write(&Answer::from_rows(columns, rows), self.format, out)
    }

    fn read(&self, game: &Game) -> Result<List> {
        let source = if self.file == Path::new("-") {
            Source::from_reader("stdin", std::io::stdin())?
        } else {
            Source::read(&self.file)?
        };
        let (list, notes) = read_positions(&source, game, self.budget.steps)?;
        notes.iter().for_each(note);
        Ok(list)
    }
}

/// Adds the list's other columns to ours, and gives each row's cells under them.
fn keep(list: &List, columns: &mut Vec<(String, Type)>) -> Result<Vec<Vec<Cell>>> {
    for written in &list.columns {
        let mut name = if written.is_empty() {
            "unnamed".to_owned()
        } else {
            written.clone()
        };
        // SQL does not tell letter cases apart.
        while columns
            .iter()
            .any(|(other, _)| other.eq_ignore_ascii_case(&name))
        {
            name = format!("listed_{name}");
        }
        if name != *written {
            note(format!(
                "{}: the column \"{written}\" is kept as \"{name}\"",
                list.name
            ));
        }
        columns.push((name, Type::Text));
    }
    let cells = |row: &ListRow| {
        let others = row.others.as_ref().with_context(|| {
            format!(
                "{}:{}: this row has more fields than the header; name each column, \
                 and put quotes around a field that holds the separator",
                list.name, row.line
            )
        })?;
        let cell = |column| {
            others
                .get(column)
                .filter(|text: &&String| !text.is_empty())
                .cloned()
                .map_or(Cell::Null, Cell::Text)
        };
        Ok((0..list.columns.len()).map(cell).collect())
    };
    list.rows.iter().map(cells).collect()
}

/// One row for each of the list's. An error or a warning names its line.
fn solve(census: &Census, job: &Job, list: &List) -> Result<Vec<Vec<Cell>>> {
    let first_lines: HashMap<&str, usize> = list
        .rows
        .iter()
        .rev()
        .map(|row| (&*row.position.text, row.line))
        .collect();
    let place =
        |position: Option<&str>| match position.and_then(|position| first_lines.get(position)) {
            Some(line) => format!("{}:{line}", list.name),
            None => list.name.clone(),
        };
    let mut rows = Vec::new();
    let mut sink = |batch: Batch<'_>| {
        rows.extend((0..batch.len()).map(|row| batch.row(row)));
        Ok(())
    };
    for chunk in census.shape.chunks(job)? {
        let mut solver = PartSolver::new(job);
        solver.omissions = Some(Vec::new());
        if let Err(error) = census
            .shape
            .write(&mut solver, &chunk, vec![(0, Box::new(&mut sink))])
        {
            let place = place(error.downcast_ref::<AtPosition>().map(|at| at.0.as_str()));
            return Err(error.context(place));
        }
        for omission in solver.omissions.iter().flatten() {
            let place = place(Some(&omission.position));
            warn(format!(
                "{place}: \"{}\" is too long to print, and is left empty",
                omission.column
            ));
        }
    }
    Ok(rows)
}
