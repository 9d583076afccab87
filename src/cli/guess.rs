use anyhow::Result;
use clap::{Args, ValueEnum};

use super::options::{DatasetFlags, Sql};
use super::output::{Finding, Stdout};
use crate::progress::note;
use crate::project::reader::{database, refuse_unfinished};
use crate::project::{GuessRequest, Guessable, Guessed, Reader};
use crate::query::has_word;

/// Propose formulas for a column of games or numbers
#[derive(Args)]
#[command(after_help = "\
It fits on the smaller two thirds of the rows, and reports only what then holds on the rest. The status is 1 if it finds nothing.

Example:
  cgt-census guess cancelling long_counts total")]
pub struct GuessCommand {
    /// A built-in name, a path to a TOML file, or the name of a dataset
    pipeline: String,
    /// One of its tables or queries
    table: String,
    /// A column of games or numbers
    column: String,
    /// Up to three columns of integers for the formula [default: the parameters, or else size]
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    by: Vec<String>,
    /// Use only the rows that meet this condition
    #[arg(long = "where", value_name = "CONDITION", allow_hyphen_values = true)]
    condition: Option<String>,
    #[arg(long, value_enum, default_value_t = GuessFormat::Text)]
    format: GuessFormat,
    #[command(flatten)]
    dataset_flags: DatasetFlags,
    #[command(flatten)]
    sql: Sql,
}

#[derive(Clone, Copy, ValueEnum)]
enum GuessFormat {
    Text,
    Json,
}

impl GuessCommand {
    pub fn execute(self, out: &mut Stdout) -> Result<Finding> {
        let reader = Reader::of(self.dataset_flags.target(&self.pipeline)?)?;
        let manifest = reader.open()?;
        let target = reader.target;
        let query = target
            .files
            .queries
            .iter()
            .find(|(name, _)| *name == self.table);
        let is_read = |table: &str| {
            table == self.table || query.is_some_and(|(_, sql)| has_word(&sql.text, table))
        };
        refuse_unfinished(&target, &manifest, is_read)?;
        let dataset = Guessable {
            database: database(self.sql.engine, &target.dataset, &manifest)?,
            queries: target.files.queries,
            plan: manifest.plan,
        };
        let request = GuessRequest {
            table: self.table,
            column: self.column,
            by: self.by,
            condition: self.condition,
        };
        let guessed = Guessed::find(&dataset, &request)?;
        match self.format {
            GuessFormat::Text => out.line(&guessed)?,
            GuessFormat::Json => {
                out.line(format!("{:#}", guessed.json()))?;
                note(guessed.remainder());
            }
        }
        Ok(match guessed.is_empty() {
            true => Finding::Fails,
            false => Finding::Holds,
        })
    }
}
