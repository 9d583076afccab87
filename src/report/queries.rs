//! A pipeline's SQL files.

use anyhow::{Context, Result, ensure};

use crate::input::{Node, Source, find_named, refuse_bad_bytes};
use crate::query::{Answer, Database, check_encoding};

/// One SQL file. Its opening comment is a title line, then a caption.
pub struct SqlFile {
    pub name: String,
    pub source: Source,
    pub title: String,
    pub caption: String,
}

impl SqlFile {
    pub(super) fn new(name: String, source: Source) -> Result<SqlFile> {
        check_encoding(&source)?;
        let lines = source.text.trim_start().lines();
        let mut comment = lines.map_while(|line| Some(line.strip_prefix("--")?.trim()));
        let title = match comment.next() {
            None | Some("") => name.clone(),
            Some(title) => title.to_owned(),
        };
        let caption = comment.collect::<Vec<_>>().join("\n").trim().to_owned();
        let place = "in the opening comment, which the report shows";
        for text in [&title, &caption] {
            refuse_bad_bytes(text).with_context(|| format!("{}: {place}", source.name))?;
        }
        Ok(SqlFile {
            name,
            source,
            title,
            caption,
        })
    }

    /// The answer's columns, with no rows.
    pub(super) fn outline(&self, database: &Database) -> Result<Answer> {
        let columns = database
            .columns(&self.source.text)
            .with_context(|| self.source.name.clone())?;
        Ok(Answer::from_rows(columns, Vec::new()))
    }

    /// Claims and figures know a column by its place in `outline`, so the answer must have just
    /// those columns.
    pub(super) fn run(&self, database: &Database, outline: &Answer) -> Result<Answer> {
        let answer = database
            .run_for_report(&self.source.text)
            .with_context(|| self.source.name.clone())?;
        ensure!(
            answer.columns == outline.columns,
            "{}: the columns of a report's table cannot depend on the data; list them, as in PIVOT … ON x IN (…)",
            self.source.name
        );
        Ok(answer)
    }
}

/// The queries of a study with their columns, for checking what refers to them.
pub(super) struct KnownQueries<'a>(pub Vec<(&'a str, &'a Answer)>);

impl KnownQueries<'_> {
    /// The place and the empty answer of the query that a text names.
    pub fn find(&self, node: &Node<'_>) -> Result<(usize, &Answer)> {
        let numbered = self.0.iter().enumerate();
        let queries = numbered.map(|(place, (name, answer))| (name, (place, *answer)));
        let name = node.text()?.trim().trim_end_matches(".sql");
        find_named(queries, name, "query", "").map_err(|cause| node.error(cause))
    }
}
