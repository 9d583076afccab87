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
mod thermographs;

pub use positions::position;
pub use thermographs::thermographs;

use anyhow::Result;

use super::study::KnownQueries;
use crate::game::Engine;
use crate::input::Node;
use crate::query::Answer;
use crate::rulesets::Game;
use crate::store::{Cell, Type};
use charts::Scale;
use positions::Pictured;

/// The steps for the games of one figure.
const BUDGET: u64 = 100_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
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
    kind: Kind,
    /// For a matrix: the query that names its columns.
    names_query: Option<usize>,
    pictured: Option<Pictured>,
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
        let names_query = section
            .get("columns")
            .map(|node| find_query(node, known, &[("panel", false), ("name", false)]));
        let pictured = (kind == Kind::Positions).then(|| Pictured::read(&section, answer, games));
        Ok(Figure {
            name: node.key.clone(),
            title: section.text("title")?.unwrap_or_else(|| node.key.clone()),
            query,
            kind,
            names_query: names_query.transpose()?.map(|found| found.0),
            pictured: pictured.transpose()?,
        })
    }

    pub fn takes_names_from(&self, query: usize) -> bool {
        self.names_query == Some(query)
    }

    /// Whether the rows are of no use to a reader who has the picture.
    pub fn replaces_table(&self) -> bool {
        matches!(self.kind, Kind::Matrix | Kind::Classes | Kind::Order)
    }

    /// `answers` are those of all the study's queries.
    pub fn draw(&self, answers: &[Answer]) -> Result<String> {
        let answer = &answers[self.query];
        let rows: Vec<Vec<Cell>> = answer.rows().collect();
        let name = |column: usize| answer.columns[column].0.replace('_', " ");
        Ok(match self.kind {
            Kind::Lines(scale) => charts::lines(&self.title, &rows, [&name(2), &name(3)], scale),
            Kind::Bars => charts::bars(&self.title, &rows, [&name(1), &name(2)]),
            Kind::Matrix => {
                let names = self
                    .names_query
                    .iter()
                    .flat_map(|&query| answers[query].rows());
                matrix::draw(&self.title, &rows, &Vec::from_iter(names))
            }
            Kind::Positions => {
                let pictured = self.pictured.as_ref().expect("it is read with this kind");
                pictured.draw(&self.title, &rows)?
            }
            Kind::Classes => classes::draw(&self.title, &rows),
            Kind::Order => order::draw(&self.title, &rows)?,
            Kind::Thermographs => {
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

/// The rows that share each text of a column, in order of first appearance.
fn rows_by_column<'a>(
    rows: impl IntoIterator<Item = &'a Vec<Cell>>,
    column: usize,
) -> Vec<(String, Vec<&'a Vec<Cell>>)> {
    let rows: Vec<&Vec<Cell>> = rows.into_iter().collect();
    let groups =
        crate::game::partition::Partition::by_key(rows.iter().map(|row| row[column].to_string()))
            .members();
    groups
        .into_iter()
        .map(|group| {
            (
                rows[group[0]][column].to_string(),
                group.into_iter().map(|row| rows[row]).collect(),
            )
        })
        .collect()
}
