//! One pipeline's report: its page, a CSV and a copy of the SQL for each table, and its figures.

use std::path::Path;

use anyhow::{Context, Result};

use super::dictionary::{TableSummary, dictionary, duckdb_views};
use super::export::{self, Format};
use super::folder::{self, MARK};
use super::markdown::{self, inline, link, prose};
use super::{Results, Study, scoreboard};

const PAGE: &str = "README.md";
/// A page shows this many rows of a table. The CSV has them all.
const ROWS_SHOWN: usize = 100;
/// A table that is there to be drawn is shown only if it is this short.
const ROWS_SHOWN_UNDER_FIGURE: usize = 30;

impl Study {
    /// Replaces the report, if there is one, by a notice that its data has changed. Returns whether
    /// there was.
    pub fn withdraw_report(&self, reports: &Path) -> Result<bool> {
        let notice = format!(
            "{MARK}# {}\n\n**This report is out of date, and has been withdrawn.** Its pipeline's tables have changed or are missing, and \
             no run has finished since. The next one that does will write it again.\n",
            inline(&self.title, false)
        );
        folder::withdraw(&reports.join(&self.name), PAGE, &notice)
    }

    /// Writes the report into `reports/NAME`.
    pub fn write_report(
        &self,
        reports: &Path,
        tables: &[TableSummary<'_>],
        results: &Results,
    ) -> Result<()> {
        let record = scoreboard::record(&self.title, &results.claims)?;
        let mut files = vec![
            ("dictionary.md".to_owned(), dictionary(&self.name, tables)),
            ("duckdb.sql".to_owned(), duckdb_views(&self.name, tables)),
            (scoreboard::RECORD.to_owned(), record),
        ];
        let title = inline(&self.title, false);
        let mut page = format!("{MARK}# {title}\n\n{}", prose(&self.about));
        page += "Every number here is computed from the Parquet tables in the [data dictionary](dictionary.md). ";
        page += "[duckdb.sql](duckdb.sql) makes a view of each.";
        page += if self.claims.is_empty() {
            "\n\n"
        } else {
            " The [claims](#claims) are at the end.\n\n"
        };

        for (place, (query, answer)) in self.queries.iter().zip(&results.answers).enumerate() {
            let sql_path = format!("sql/{}.sql", query.name);
            let csv_path = format!("tables/{}.csv", query.name);
            let title = inline(&query.title, false);
            page += &format!("## {title}\n\n{}", prose(&query.caption));
            let is_in_a_figure = self.figures.iter().any(|it| it.takes_names_from(place));
            let mut shown = if is_in_a_figure { 0 } else { ROWS_SHOWN };
            for figure in self.figures.iter().filter(|figure| figure.query == place) {
                let path = format!("figures/{}.svg", figure.name);
                page += &format!("!{}\n\n", link(&figure.title, &path));
                let context = || format!("in the figure \"{}\"", figure.name);
                files.push((path, figure.draw(&results.answers).with_context(context)?));
                if answer.len() > ROWS_SHOWN_UNDER_FIGURE || figure.replaces_table() {
                    shown = 0;
                }
            }
            if shown > 0 {
                page.extend(markdown::table(answer).take(2 + shown));
                page.push('\n');
            }
            if answer.len() > shown {
                page += &format!("The CSV has all {} rows. ", answer.len());
            }
            let links = [link("SQL", &sql_path), link("CSV", &csv_path)];
            page += &format!("{}\n\n", links.join(" · "));
            let mut csv = Vec::new();
            export::write(answer, Format::Csv, &mut csv)?;
            files.push((csv_path, String::from_utf8(csv)?));
            files.push((sql_path, query.source.text.clone()));
        }
        if !self.claims.is_empty() {
            page += "## Claims\n\n";
            page += &scoreboard::claims_table(&results.claims, "");
        }
        files.push((PAGE.to_owned(), page.trim_end().to_owned() + "\n"));
        folder::write(&reports.join(&self.name), &files)
    }
}
