//! Checking a dataset, and naming its files.

use std::path::{self, PathBuf};
use std::sync::Arc;

use pyo3::prelude::*;

use super::errors::warn;
use super::work::in_background;
use crate::cli::options::DatasetFlags;
use crate::cli::reader::{Reader, database, refuse_unfinished};
use crate::cli::target::Target;
use crate::pipeline::unfinished_tables;
use crate::query::{SqlEngine, Table, warnings_on_games};

/// The finished tables of a dataset, whose parts were all there, and whole.
#[pyclass(frozen, module = "cgt_census._native")]
pub struct CheckedDataset {
    #[pyo3(get)]
    name: String,
    tables: Arc<[Table]>,
    /// Each of the other tables, with why it cannot be read.
    #[pyo3(get)]
    unfinished: Vec<(String, String)>,
}

#[pymethods]
impl CheckedDataset {
    #[new]
    fn open(py: Python<'_>, pipeline: String, out: PathBuf) -> PyResult<CheckedDataset> {
        in_background(py, move || {
            let flags = DatasetFlags {
                out,
                changes: Default::default(),
            };
            let reader = Reader::of(Target::find(&pipeline, &flags)?)?;
            let manifest = reader.open()?;
            let target = reader.target;
            let mut tables = database(SqlEngine::Polars, &target.dataset, &manifest)?.tables;
            refuse_unfinished(&target, &manifest, |_| tables.is_empty())?;
            // A notebook may change its folder.
            for part in tables.iter_mut().flat_map(|table| &mut table.parts) {
                *part = path::absolute(&part)?;
            }
            Ok(CheckedDataset {
                unfinished: unfinished_tables(&manifest, &target.command("run")),
                name: target.files.name,
                tables: tables.into(),
            })
        })
    }

    /// Each table's name, with its files in order.
    fn parts(&self) -> Vec<(&str, &[PathBuf])> {
        let tables = self.tables.iter();
        Vec::from_iter(tables.map(|table| (table.name.as_str(), table.parts.as_slice())))
    }

    /// The columns that the manifest gives a finished table.
    fn columns(&self, table: &str) -> Vec<&str> {
        let named = self.tables.iter().filter(|it| it.name == table);
        Vec::from_iter(named.flat_map(|it| &it.fields).map(|field| &*field.name))
    }

    /// Warns where a query takes a game for the text that spells it.
    fn warn_about(&self, py: Python<'_>, sql: String) -> PyResult<()> {
        let tables = self.tables.clone();
        let warnings = in_background(py, move || Ok(warnings_on_games(&sql, &tables)))?;
        let for_python = |warning: &String| {
            warning.replace("conjecture compares games", "game_compare compares games")
        };
        warn(py, warnings.iter().map(for_python).collect())
    }
}
