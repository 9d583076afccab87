//! The command `conjecture`: its flags and its verdict here, and its queries in [`trial`].

mod trial;
mod unknown;

use anyhow::{Error, Result, bail, ensure};
use clap::Args;

use super::options::{DatasetFlags, Sql};
use super::output::{Finding, Stdout};
use crate::input::find_named;
use crate::pipeline::Scripts;
use crate::project::Reader;
use crate::project::reader::{empty_table, refuse_unfinished, stored_table};
use crate::store::{Cell, Coverage, TableRecord};
use trial::{Conjectured, Trial, TrialCounts, Truth};

/// Find the smallest counterexample to a condition, or say how far it holds
#[derive(Args)]
#[command(after_help = "\
It is tested on every image of a region, and on both orders of a pair. A row on which the condition is NULL or NaN is a counterexample.

Examples:
  cgt-census conjecture cancelling coin_rows \"score_with_negative >= 0\"
  cgt-census conjecture cancelling coin_rows \"cancels = pairs_off\" --where \"coins = '1,2,3' AND size <= 4\"")]
pub struct ConjectureCommand {
    /// A built-in name, a path to a TOML file, or the name of a dataset
    pipeline: String,
    /// One of its tables
    table: String,
    /// A SQL condition on one row
    #[arg(allow_hyphen_values = true)]
    predicate: String,
    /// Test only the rows that meet this condition
    #[arg(
        long = "where",
        value_name = "CONDITION",
        allow_hyphen_values = true,
        default_value = "TRUE",
        hide_default_value = true
    )]
    population: String,
    #[command(flatten)]
    dataset_flags: DatasetFlags,
    #[command(flatten)]
    sql: Sql,
}

impl ConjectureCommand {
    pub fn execute(self, out: &mut Stdout) -> Result<Finding> {
        let reader = Reader::of(self.dataset_flags.target(&self.pipeline)?)?;
        let outline = reader.outline()?;
        let (record, coverage) = self.find_table(&reader, &outline)?;
        // An empty table shows a mistake before the data is read.
        let (empty, engine) = (empty_table(record), self.sql.engine);
        let question = Conjectured::read(&self.predicate, &self.population, empty, engine)?;
        let mut manifest = reader.open()?;
        refuse_unfinished(&reader.target, &manifest, |name| name == record.name)?;
        manifest.resources.sort_by_key(|part| part.variant);
        let dataset = &reader.target.dataset;
        let stored = manifest.table(&record.name).unwrap_or(record);
        let trial = Trial {
            question,
            table: stored_table(dataset, &manifest, stored),
            folder: dataset.root(),
        };

        let tallies = trial.tallies()?;
        let rows = |truths: &[Truth]| -> i128 {
            let own = tallies.iter().filter(|tally| truths.contains(&tally.truth));
            own.map(|tally| tally.rows).sum()
        };
        let failures = rows(&Truth::AGAINST);
        let unsettled = rows(&[Truth::Unsettled]);
        let total = rows(&[Truth::Holds]) + failures + unsettled;
        let passed_over = rows(&[Truth::PassedOver]);
        let certainly = if passed_over > 0 { "known to be " } else { "" };
        ensure!(
            total > 0,
            "no row of \"{}\" is {certainly}in the population, so there is nothing to test",
            record.name
        );
        if failures > 0 {
            out.line(format!(
                "fails on {failures} of {total} rows. The smallest counterexample:"
            ))?;
            print_row(&trial.first_among(&Truth::AGAINST, &tallies)?, out)?;
        } else if unsettled > 0 {
            out.line(format!("unsettled on {unsettled} of {total} rows, whose result is unknown. The smallest of them:"))?;
            print_row(&trial.first_among(&[Truth::Unsettled], &tallies)?, out)?;
        } else {
            let is_complete = coverage.is_complete && passed_over == 0;
            let extent = extent(record, is_complete, coverage.among.as_deref(), &tallies);
            let filter = match &*self.population {
                "TRUE" => String::new(),
                condition => format!(", where {condition}"),
            };
            out.line(format!("holds on all {total} rows{extent}{filter}"))?;
        }
        let undefined = rows(&[Truth::Undefined]);
        if undefined > 0 {
            out.line(format!(
                "It is undefined on {undefined} of those rows, which count against it."
            ))?;
        }
        if failures > 0 && unsettled > 0 {
            out.line(format!(
                "It is unsettled on {unsettled} more, whose result is unknown."
            ))?;
        }
        if passed_over > 0 {
            out.line(format!(
                "--where leaves out {passed_over} rows whose result is unknown."
            ))?;
        }
        Ok(match failures + unsettled {
            0 => Finding::Holds,
            _ => Finding::Fails,
        })
    }

    /// A table's view is another name for it here.
    fn find_table<'a>(
        &self,
        reader: &Reader,
        outline: &'a [TableRecord],
    ) -> Result<(&'a TableRecord, &'a Coverage)> {
        let within = format!(" in {}", reader.target.files.name);
        let named = |name: &str| {
            let tables = outline.iter().map(|it| (&it.name, it));
            find_named(tables, name, "table", &within)
        };
        let has_view = |table: &&TableRecord| empty_table(table).view_of_all().is_some();
        let stem = self.table.strip_suffix("_all");
        let of_view = stem.and_then(|name| named(name).ok());
        let table = named(&self.table).or_else(|cause| of_view.filter(has_view).ok_or(cause));
        let table = table.map_err(Error::msg)?;
        let Some(coverage) = &table.coverage else {
            // Reading the plan has failed, and says why.
            reader.target.plan(Scripts::NotRun)?;
            bail!("the plan has no such table");
        };
        Ok((table, coverage))
    }
}

/// Which positions were tested, to follow the number of rows.
fn extent(
    table: &TableRecord,
    is_complete: bool,
    among: Option<&str>,
    tallies: &[TrialCounts],
) -> String {
    let tested = tallies.iter().find(|tally| tally.truth == Truth::Holds);
    let Some((sizes, (least, greatest))) = table.sizes.zip(tested.and_then(|it| it.sizes)) else {
        return String::new();
    };
    let among = among.map_or(String::new(), |kind| format!(" among {kind}"));
    match sizes.from {
        _ if !is_complete && least == greatest => format!(", of size {least}{among}"),
        _ if !is_complete => format!(", of sizes {least} to {greatest}{among}"),
        0 | 1 => format!(", complete to size {greatest}{among}"),
        from => format!(", complete to size {greatest} (from size {from}){among}"),
    }
}

fn print_row(row: &[(String, Cell)], out: &mut Stdout) -> Result<()> {
    let width = row.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    for (name, cell) in row {
        let shown = match cell {
            Cell::Null => "NULL".to_owned(),
            _ => cell.exact_text(),
        };
        out.line(format!("  {name:width$}  {shown}"))?;
    }
    Ok(())
}
