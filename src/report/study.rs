//! What a pipeline says about its tables: queries, claims and figures.

use anyhow::{Context, Result, ensure};

use super::claims::{CheckedClaim, Claim};
use super::figures::Figure;
use crate::input::{Document, Node, Source, find_named, refuse_bad_bytes};
use crate::query::{Answer, Database, check_encoding};
use crate::registration::Game;

/// One SQL file. Its opening comment is a title line, then a caption.
pub struct Query {
    pub name: String,
    pub source: Source,
    pub title: String,
    pub caption: String,
}

impl Query {
    fn new(name: String, source: Source) -> Result<Query> {
        check_encoding(&source)?;
        let mut comment = source
            .text
            .trim_start()
            .lines()
            .map_while(|line| line.strip_prefix("--"))
            .map(str::trim);
        let title = comment
            .next()
            .filter(|title| !title.is_empty())
            .unwrap_or(&name)
            .to_owned();
        let caption = comment.collect::<Vec<_>>().join("\n").trim().to_owned();
        refuse_bad_bytes(&title)
            .and(refuse_bad_bytes(&caption))
            .with_context(|| {
                format!(
                    "{}: in the opening comment, which the report shows",
                    source.name
                )
            })?;
        Ok(Query {
            name,
            source,
            title,
            caption,
        })
    }

    /// The answer's columns, with no rows.
    fn outline(&self, database: &Database) -> Result<Answer> {
        let columns = database
            .columns(&self.source.text)
            .with_context(|| self.source.name.clone())?;
        Ok(Answer::from_rows(columns, Vec::new()))
    }

    /// Claims and figures know a column by its place in `outline`, so the answer must have just
    /// those columns.
    fn run(&self, database: &Database, outline: &Answer) -> Result<Answer> {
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

pub struct Study {
    pub name: String,
    pub title: String,
    pub about: String,
    pub queries: Vec<Query>,
    pub claims: Vec<Claim>,
    pub figures: Vec<Figure>,
    /// One for each query.
    outlines: Vec<Answer>,
}

/// A study's answers, one for each query, and its claims checked against them.
pub struct Results {
    pub answers: Vec<Answer>,
    pub claims: Vec<CheckedClaim>,
}

/// The queries of a study with their columns, for checking what refers to them.
pub(super) struct KnownQueries<'a>(Vec<(&'a str, &'a Answer)>);

impl KnownQueries<'_> {
    /// The place and the empty answer of the query that a text names.
    pub fn find(&self, node: &Node<'_>) -> Result<(usize, &Answer)> {
        let queries = self
            .0
            .iter()
            .enumerate()
            .map(|(place, (name, answer))| (name, (place, *answer)));
        find_named(
            queries,
            node.text()?.trim().trim_end_matches(".sql"),
            "query",
            "",
        )
        .map_err(|cause| node.error(cause))
    }
}

impl Study {
    /// Reads a study and tries it on `empty` tables, so that its mistakes show before any data is
    /// touched. `games` has the game of each table, by the table's name.
    pub fn read(
        name: &str,
        pipeline: &Document,
        sql: Vec<(String, Source)>,
        claims: Option<&Document>,
        empty: &Database,
        games: &[(&str, &Game)],
    ) -> Result<Study> {
        let root = pipeline.root()?.section("")?;
        let report = root
            .get("report")
            .map(|node| {
                node.section(" in [report]")?
                    .allowing(&["title", "about", "order"])
            })
            .transpose()?;
        let text = |key: &str| report.as_ref().map_or(Ok(None), |report| report.text(key));
        let mut queries: Vec<Query> = sql
            .into_iter()
            .map(|(name, source)| Query::new(name, source))
            .collect::<Result<_>>()?;
        for first in report
            .as_ref()
            .and_then(|report| report.get("order"))
            .map(Node::items)
            .transpose()?
            .unwrap_or_default()
            .iter()
            .rev()
        {
            let places = queries
                .iter()
                .enumerate()
                .map(|(place, query)| (&query.name, place));
            // A pipeline file may be copied without its SQL, so a name that is not there is passed
            // over.
            if let Ok(place) = find_named(places, first.text()?, "query", "") {
                queries[..=place].rotate_right(1);
            }
        }
        let outlines = queries
            .iter()
            .map(|query| query.outline(empty))
            .collect::<Result<Vec<_>>>()?;
        let known = KnownQueries(
            queries
                .iter()
                .map(|query| query.name.as_str())
                .zip(&outlines)
                .collect(),
        );
        let figures = root
            .get("figures")
            .filter(|_| !queries.is_empty())
            .map(Node::entries)
            .transpose()?
            .unwrap_or_default();
        Ok(Study {
            name: name.to_owned(),
            title: text("title")?.unwrap_or_else(|| name.to_owned()),
            about: text("about")?.unwrap_or_default(),
            claims: claims.map_or(Ok(Vec::new()), |claims| Claim::read_all(claims, &known))?,
            figures: figures
                .iter()
                .map(|node| Figure::read(node, &known, games))
                .collect::<Result<_>>()?,
            queries,
            outlines,
        })
    }

    pub fn evaluate(&self, database: &Database) -> Result<Results> {
        let bar =
            crate::progress::bar(&format!("{} queries", self.name), self.queries.len() as u64);
        let queries = bar.wrap_iter(self.queries.iter().zip(&self.outlines));
        let answers = queries
            .map(|(query, outline)| query.run(database, outline))
            .collect::<Result<Vec<_>>>()?;
        let claims = self
            .claims
            .iter()
            .map(|claim| claim.check(self, &answers[claim.query]))
            .collect();
        Ok(Results { answers, claims })
    }
}
