//! SVG figures, each drawn from one query's answer.

mod canvas;
mod charts;
mod classes;
mod drawing;
mod graph_layout;
mod matrix;
mod order;
mod plot;
mod positions;
mod rows;
mod thermographs;

use anyhow::Result;

use super::queries::KnownQueries;
use crate::game::Engine;
use crate::input::Node;
use crate::query::Answer;
use crate::registration::Game;
use crate::store::{Cell, Type};
use charts::Scale;
use positions::{BUDGET, Pictured};

pub use positions::position;
pub use thermographs::thermographs;

#[derive(Clone, Copy)]
enum Kind {
    Lines(Scale),
    Bars,
    Matrix,
    Classes,
    Order,
    Thermographs,
    Positions,
}

/// The columns that a query must start with, and which of them are numbers.
type Wanted = &'static [(&'static str, bool)];

const POINTS: Wanted = &[
    ("panel", false),
    ("series", false),
    ("x", true),
    ("y", true),
];

const COLUMN_NAMES: Wanted = &[("panel", false), ("name", false)];

const KINDS: [(&str, Kind, Wanted); 8] = [
    ("lines", Kind::Lines(Scale::Linear), POINTS),
    ("log-lines", Kind::Lines(Scale::Logarithmic), POINTS),
    (
        "bars",
        Kind::Bars,
        &[("panel", false), ("x", true), ("count", true)],
    ),
    (
        "matrix",
        Kind::Matrix,
        &[("panel", false), ("label", false), ("signature", false)],
    ),
    (
        "classes",
        Kind::Classes,
        &[
            ("panel", false),
            ("element", false),
            ("outcome", false),
            ("member", false),
        ],
    ),
    ("order", Kind::Order, &[("lower", false), ("higher", false)]),
    (
        "thermographs",
        Kind::Thermographs,
        &[("label", false), ("value", false)],
    ),
    ("positions", Kind::Positions, &[]),
];

pub struct Figure {
    pub name: String,
    pub title: String,
    pub query: usize,
    content: Content,
}

/// A figure's kind, with what its own keys say.
enum Content {
    Lines(Scale),
    Bars,
    /// With the query that names its columns.
    Matrix(Option<usize>),
    Classes,
    Order,
    Thermographs,
    Positions(Box<Pictured>),
}

impl Kind {
    /// The keys that a figure of this kind may have.
    fn keys(self) -> &'static [&'static str] {
        match self {
            Kind::Matrix => &["kind", "query", "title", "columns"],
            Kind::Positions => &["kind", "query", "title", "table", "label"],
            _ => &["kind", "query", "title"],
        }
    }
}

/// The place and the empty answer of a query, which must start with the wanted columns.
fn find_query<'a>(
    node: &Node<'_>,
    known: &'a KnownQueries<'_>,
    wanted: Wanted,
) -> Result<(usize, &'a Answer)> {
    let (query, answer) = known.find(node)?;
    let fits = |(column, wanted): (&(String, Type), &(&str, bool))| {
        !wanted.1 || matches!(column.1, Type::Integer | Type::Double)
    };
    if answer.columns.len() < wanted.len() || !answer.columns.iter().zip(wanted).all(fits) {
        let columns: Vec<String> = wanted
            .iter()
            .map(|&(name, number)| format!("{name}{}", if number { " (a number)" } else { "" }))
            .collect();
        return Err(node.error(format!(
            "this figure needs a query whose first columns are: {}",
            columns.join(", ")
        )));
    }
    Ok((query, answer))
}

impl Figure {
    /// `games` has the game of each table, by the table's name.
    pub(super) fn read(
        node: &Node<'_>,
        known: &KnownQueries<'_>,
        games: &[(&str, &Game)],
    ) -> Result<Figure> {
        if node.key.is_empty()
            || !node
                .key
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
        {
            return Err(node.error(format!(
                "the figure name {:?} may use only letters, digits, _ and -",
                node.key
            )));
        }
        let section = node
            .section(&format!(" in figure \"{}\"", node.key))?
            .allowing(&["kind", "query", "title", "columns", "table", "label"])?;
        let (kind, wanted) = section
            .require("kind")?
            .choose(KINDS.map(|(name, kind, columns)| (name, (kind, columns))))?;
        let section = section.allowing(kind.keys())?;
        let (query, answer) = find_query(section.require("query")?, known, wanted)?;
        let title = section.text("title")?.unwrap_or_else(|| node.key.clone());
        let content = match kind {
            Kind::Lines(scale) => Content::Lines(scale),
            Kind::Bars => Content::Bars,
            Kind::Matrix => {
                let names = section
                    .get("columns")
                    .map(|node| find_query(node, known, COLUMN_NAMES));
                Content::Matrix(names.transpose()?.map(|(query, _)| query))
            }
            Kind::Classes => Content::Classes,
            Kind::Order => Content::Order,
            Kind::Thermographs => Content::Thermographs,
            Kind::Positions => {
                Content::Positions(Box::new(Pictured::read(&section, answer, games)?))
            }
        };
        Ok(Figure {
            name: node.key.clone(),
            title,
            query,
            content,
        })
    }

    pub fn takes_names_from(&self, query: usize) -> bool {
        matches!(self.content, Content::Matrix(Some(names)) if names == query)
    }

    /// Whether the rows are of no use to a reader who has the picture.
    pub fn replaces_table(&self) -> bool {
        matches!(
            self.content,
            Content::Matrix(_) | Content::Classes | Content::Order
        )
    }

    /// `answers` are those of all the study's queries.
    pub fn draw(&self, answers: &[Answer]) -> Result<String> {
        let answer = &answers[self.query];
        let rows: Vec<Vec<Cell>> = answer.rows().collect();
        let name = |column: usize| answer.columns[column].0.replace('_', " ");
        Ok(match &self.content {
            Content::Lines(scale) => {
                charts::lines(&self.title, &rows, [&name(2), &name(3)], *scale)
            }
            Content::Bars => charts::bars(&self.title, &rows, [&name(1), &name(2)]),
            Content::Matrix(names) => {
                let names = names.iter().flat_map(|&query| answers[query].rows());
                matrix::draw(&self.title, &rows, &Vec::from_iter(names))
            }
            Content::Positions(pictured) => pictured.draw(&self.title, &rows)?,
            Content::Classes => classes::draw(&self.title, &rows),
            Content::Order => order::draw(&self.title, &rows)?,
            Content::Thermographs => {
                let mut engine = Engine::with_budget(BUDGET);
                let games = rows
                    .iter()
                    .map(|row| Ok((row[0].to_string(), engine.read(&row[1].to_string())?)))
                    .collect::<Result<Vec<_>>>()?;
                thermographs(&self.title, &mut engine, &games)?
            }
        })
    }
}
