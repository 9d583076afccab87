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
        let keys = ["title", "about", "order"];
        let report = match root.get("report") {
            Some(node) => Some(node.section(" in [report]")?.allowing(&keys)?),
            None => None,
        };
        let text = |key: &str| report.as_ref().map_or(Ok(None), |report| report.text(key));
        let mut queries: Vec<SqlFile> = Vec::new();
        for (name, source) in sql {
            queries.push(SqlFile::new(name, source)?);
        }
        let order = report.as_ref().and_then(|report| report.get("order"));
        for first in order.map_or(Ok(Vec::new()), Node::items)?.iter().rev() {
            let places = queries.iter().map(|query| &query.name).zip(0_usize..);
            // A pipeline file may be copied without its SQL, so a name that is not there is passed
            // over.
            if let Ok(place) = find_named(places, first.text()?, "query", "") {
                queries[..=place].rotate_right(1);
            }
        }
        let outlines = queries.iter().map(|query| query.outline(empty));
        let outlines = outlines.collect::<Result<Vec<_>>>()?;
        let names = queries.iter().map(|query| query.name.as_str());
        let known = KnownQueries(names.zip(&outlines).collect());
        let figures = match root.get("figures") {
            Some(node) if !queries.is_empty() => node.entries()?,
            _ => Vec::new(),
        };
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
        let mut answers = Vec::new();
        for (query, outline) in bar.wrap_iter(self.queries.iter().zip(&self.outlines)) {
            answers.push(query.run(database, outline)?);
        }
        let mut claims = Vec::new();
        for claim in &self.claims {
            let query = &self.queries[claim.query].name;
            claims.push(claim.check(&self.name, query, &answers[claim.query]));
        }
        Ok(Results { answers, claims })
    }
}
