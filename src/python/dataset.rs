//! Checking a dataset, naming its files, and binding statements to its tables.

use std::path::{self, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;

use super::sql::{Functions, definitions};
use super::work::in_background;
use crate::pipeline::{Changes, unfinished_tables};
use crate::project::reader::{database, refuse_unfinished};
use crate::project::{GuessRequest, Guessable, Guessed, Reader, Target};
use crate::query::{Content, Database, Named, SqlEngine, SqlTable, rewritten};
use crate::store::{Field, Holds};

/// The finished tables of a dataset, whose parts were all there, and whole.
#[pyclass(frozen, module = "cgt_census._native")]
pub struct CheckedDataset {
    #[pyo3(get)]
    name: String,
    /// Its database has the tables, with their views.
    contents: Arc<Guessable>,
    /// The tables and views that statements have made.
    created: Arc<Mutex<Vec<SqlTable>>>,
    /// Each of the other tables, with why it cannot be read.
    #[pyo3(get)]
    unfinished: Vec<(String, String)>,
}

#[pymethods]
impl CheckedDataset {
    #[new]
    fn open(py: Python<'_>, pipeline: String, out: PathBuf) -> PyResult<CheckedDataset> {
        in_background(py, move || {
            let reader = Reader::of(Target::find(&pipeline, &out, &Changes::default())?)?;
            let manifest = reader.open()?;
            let target = reader.target;
            let mut tables = database(SqlEngine::Polars, &target.dataset, &manifest)?.tables;
            refuse_unfinished(&target, &manifest, |_| tables.is_empty())?;
            // A notebook may change its folder.
            for part in tables.iter_mut().flat_map(|table| &mut table.parts) {
                *part = path::absolute(&part)?;
            }
            let folder = path::absolute(target.dataset.root())?;
            let database = Database::new(SqlEngine::Auto, tables, Some(folder))?;
            Ok(CheckedDataset {
                unfinished: unfinished_tables(&manifest, &target.command("run")),
                name: target.files.name,
                created: Arc::default(),
                contents: Arc::new(Guessable {
                    database,
                    queries: target.files.queries,
                    plan: manifest.plan,
                }),
            })
        })
    }

    /// Each table's name, with its files in order.
    fn parts(&self) -> Vec<(&str, &[PathBuf])> {
        let tables = self
            .contents
            .database
            .tables
            .iter()
            .filter(|table| table.view.is_none());
        Vec::from_iter(tables.map(|table| (table.name.as_str(), table.parts.as_slice())))
    }

    /// The columns that the manifest gives a finished table, each with whether it holds digits.
    fn columns(&self, table: &str) -> Vec<(&str, bool)> {
        let named = self
            .contents
            .database
            .tables
            .iter()
            .filter(|it| it.name == table);
        let fields = named.flat_map(|it| &it.fields);
        Vec::from_iter(fields.map(|field| (&*field.name, field.holds == Holds::Digits)))
    }

    /// The conjectures and the uncovered rows, each in JSON, and then all of it in words.
    fn guess(
        &self,
        py: Python<'_>,
        table: String,
        column: String,
        by: Vec<String>,
        condition: Option<String>,
    ) -> PyResult<(String, String, String)> {
        let dataset = self.contents.clone();
        let request = GuessRequest {
            table,
            column,
            by,
            condition,
        };
        in_background(py, move || {
            let guessed = Guessed::find(&dataset, &request)?;
            Ok((
                guessed.json().to_string(),
                guessed.uncovered_json().to_string(),
                guessed.to_string(),
            ))
        })
    }

    /// SQL that makes each `TABLE_all`.
    fn views(&self) -> String {
        let views = self
            .contents
            .database
            .tables
            .iter()
            .filter(|table| table.view.is_some());
        views.map(|view| view.definition("")).collect()
    }

    /// The query in plain SQL, and the SQL that defines the functions which it calls. `are_games`
    /// is about its parameters. Its answer is to be kept under the name `created`, if one is given.
    fn rewritten(
        &self,
        py: Python<'_>,
        functions: &Functions,
        query: String,
        are_games: Vec<bool>,
        created: Option<String>,
    ) -> PyResult<(String, String)> {
        let (stored, made) = (self.contents.clone(), self.created.clone());
        functions.with_calls(py, move |calls| {
            calls.state().forget_ranks(0);
            let mut made = made.lock().unwrap_or_else(PoisonError::into_inner);
            let tables = [&made[..], &stored.database.tables].concat();
            let content = |&is_game: &bool| match is_game {
                true => Content::Values,
                false => Content::Plain,
            };
            let parameters = Vec::from_iter(are_games.iter().map(content));
            let plain = rewritten(&query, &tables, &parameters, calls)?;
            if let Some(name) = created {
                // If its columns cannot be followed, it is refused unless it stores no game.
                if plain.columns.is_none() {
                    rewritten(&format!("CREATE TABLE AS {query}"), &tables, &[], calls)?;
                }
                made.retain(|table| !table.name.eq_ignore_ascii_case(&name));
                made.extend(plain.columns.map(|it| created_table(name, &it, &tables)));
            }
            let definitions = definitions(&plain.sql);
            Ok((plain.sql, definitions))
        })
    }
}

/// It keeps what its columns hold, and what its rows stand for.
fn created_table(name: String, columns: &[Named], tables: &[SqlTable]) -> SqlTable {
    let field = |column: &Named| {
        let holds = match column.about.content {
            Content::Digits => Holds::Digits,
            Content::Trees => Holds::Trees,
            content if content.has_games() => Holds::Values,
            _ => Holds::Plain,
        };
        Field::new(column.name.clone(), "", column.term.kind.shown_as()).holding(holds)
    };
    let mut origins = columns.iter().filter_map(|column| column.about.origin);
    SqlTable {
        name,
        fields: columns.iter().map(field).collect(),
        images: origins.find_map(|(_, table, _)| tables[table].images.clone()),
        ..SqlTable::default()
    }
}
