use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::options::{Budget, Rules};
use super::output::{Stdout, note};
use crate::census::{AtMember, Census, Job, Population, Work};
use crate::game::Engine;
use crate::input::{Source, read_list};
use crate::query::Answer;
use crate::report::export::{self, Format};
use crate::rulesets::kit::settings::{Accepts, Setting, Settings};
use crate::store::Batch;

/// Solve a list of positions, in order, with the columns of their census
#[derive(Args)]
#[command(after_help = "\
FILE has one position on each line, or is a CSV or TSV file with a `position` column.

Examples:
  echo 'T.TF.' | cgt-census solve toads-and-frogs - --variant jump=false
  echo '-2 1 3 1 -2' | cgt-census solve take-ends - --format csv")]
pub struct Solve {
    #[command(flatten)]
    rules: Rules,
    /// The list; - is standard input
    file: PathBuf,
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
    /// Add the columns misere_outcome and dead_ending
    #[arg(long)]
    misere: bool,
    #[command(flatten)]
    budget: Budget,
}

impl Solve {
    pub fn execute(self, out: &mut Stdout) -> Result<()> {
        let game = self.rules.game()?;
        let census = Census::usual(game.entry);
        let mut options = Settings::defaults(census.keys);
        if self.misere {
            let key = census
                .keys
                .iter()
                .find(|key| key.name == "misere")
                .context("--misere does not apply to a scoring game")?;
            options.set(key, Some(Setting::Flag(true))).map_err(anyhow::Error::msg)?;
        }
        let source = if self.file == Path::new("-") {
            Source::from_reader("stdin", std::io::stdin())?
        } else {
            Source::read(&self.file)?
        };
        let mut engine = Engine::new();
        let list = read_list(&source, &mut |text| {
            engine.set_budget(self.budget.steps);
            game.rules.read(&mut engine, text)
        })?;
        ensure!(!list.members.is_empty(), "{}: there is no position in it", source.name);
        for line in &list.titles {
            note(format!("{}:{line}: this line is above the header, and is taken for a title", source.name));
        }
        let changes_rules =
            |key: &&crate::rulesets::kit::settings::Key| matches!(key.accepts, Accepts::Flag(true) | Accepts::Text(_));
        for key in game
            .entry
            .keys
            .iter()
            .filter(changes_rules)
            .filter(|key| list.columns.iter().any(|column| column == key.name))
        {
            note(format!("{}: the column \"{}\" is not read; the rules are set with --variant", source.name, key.name));
        }

        let members = list.members.iter().map(|(_, member)| member.clone()).collect();
        let job = Job {
            game,
            population: Population::Listed(members),
            earlier: None,
            partners: Vec::new(),
            options,
            budget: self.budget.steps,
        };
        let mut rows = Vec::new();
        let mut sink = |batch: Batch| {
            rows.extend((0..batch.len()).map(|row| batch.row(row)));
            Ok(())
        };
        for piece in census.method.pieces(&job)? {
            census.method.write(&mut Work::new(&job), &piece, &mut sink).map_err(|error| {
                let culprit = error
                    .downcast_ref::<AtMember>()
                    .and_then(|at| list.members.iter().find(|(_, member)| member.position == at.0));
                error
                    .context(culprit.map_or_else(|| source.name.clone(), |(line, _)| format!("{}:{line}", source.name)))
            })?;
        }
        let columns = census.method.fields(&job).iter().map(|field| (field.name.to_owned(), field.kind)).collect();
        export::write(&Answer::from_rows(columns, rows), self.format, out)
    }
}
