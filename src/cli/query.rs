use std::path::Path;

use anyhow::{Context, Error, Result};
use clap::Args;

use super::options::{DatasetFlags, Sql};
use super::output::Stdout;
use crate::input::{Source, find_named};
use crate::progress::warn;
use crate::project::Reader;
use crate::project::reader::{database, empty_database, finished_tables, refuse_unfinished};
use crate::query::check_encoding;
use crate::report::export::{self, Format};

/// Run SQL over a pipeline's tables
#[derive(Args)]
#[command(after_help = "\
Examples:
  cgt-census query cancelling \"SELECT size, COUNT(*) AS n FROM coin_rows WHERE cancels GROUP BY size ORDER BY size\"
  cgt-census query cancelling by_length --format latex")]
pub struct QueryCommand {
    /// A built-in name, a path to a TOML file, or the name of a dataset
    pipeline: String,
    /// A SELECT statement, the name of one of the pipeline's queries, or a path to a .sql file
    #[arg(allow_hyphen_values = true)]
    sql: String,
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
    #[command(flatten)]
    dataset_flags: DatasetFlags,
    #[command(flatten)]
    options: Sql,
}

impl QueryCommand {
    pub fn execute(self, out: &mut Stdout) -> Result<()> {
        let reader = Reader::of(self.dataset_flags.target(&self.pipeline)?)?;
        let file = match self.sql.trim() {
            path if path.ends_with(".sql") && Path::new(path).is_file() => {
                Source::read(Path::new(path))?
            }
            word if !word.contains(char::is_whitespace) => {
                let queries = reader.target.files.queries.iter().cloned();
                find_named(queries, word.trim_end_matches(".sql"), "query or file", "")
                    .map_err(Error::msg)?
            }
            sql => Source {
                name: "in the query".to_owned(),
                text: sql.to_owned(),
            },
        };
        check_encoding(&file)?;
        let Source { name, text: sql } = file;
        let engine = self.options.engine;
        let outline = empty_database(engine, &reader.outline()?)?;
        outline.columns(&sql).context(name.clone())?;
        let manifest = reader.open()?;
        let finished = Vec::from_iter(finished_tables(&manifest));
        // If it cannot do without the unfinished tables, it reads one.
        if finished.len() < manifest.tables.len()
            && empty_database(engine, finished)?.columns(&sql).is_err()
        {
            let is_named = |table: &str| sql.to_lowercase().contains(&table.to_lowercase());
            refuse_unfinished(&reader.target, &manifest, is_named)?;
        }
        let answer = database(engine, &reader.target.dataset, &manifest)?
            .run(&sql)
            .context(name)?;
        answer.warnings.iter().for_each(warn);
        export::write(&answer, self.format, out)
    }
}
