//! What a pipeline says about its tables: queries, claims and figures.

use anyhow::Result;

use super::claims::{CheckedClaim, Claim};
use super::figures::Figure;
use super::queries::{KnownQueries, SqlFile};
use crate::input::{Document, Node, Source, find_named};
use crate::query::{Answer, Database};
use crate::registration::Game;

pub struct Study {
    pub name: String,
    pub title: String,
    pub about: String,
    pub queries: Vec<SqlFile>,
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
        let mut queries: Vec<SqlFile> = sql
            .into_iter()
            .map(|(name, source)| SqlFile::new(name, source))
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
            .map(|claim| {
                let query = &self.queries[claim.query].name;
                claim.check(&self.name, query, &answers[claim.query])
            })
            .collect();
        Ok(Results { answers, claims })
    }
}
