//! Checking a dataset, and naming its files.

use std::path::{self, PathBuf};
use std::sync::Arc;

use pyo3::prelude::*;

use super::errors::warn;
use super::work::in_background;
use crate::cli::options::DatasetFlags;
use crate::cli::project::Project;
use crate::query::{SqlEngine, Table, warnings_on_games};

/// The tables of a dataset whose parts were all there, and whole.
///
/// It holds no lock, or a notebook left open would stop every run. A part's name is a digest of its
/// contents' definition, so a later run can remove one, but not change it.
#[pyclass(frozen, module = "cgt_census._native")]
pub struct CheckedDataset {
    #[pyo3(get)]
    name: String,
    tables: Arc<[Table]>,
}

#[pymethods]
impl CheckedDataset {
    #[new]
    fn open(py: Python<'_>, pipeline: String, out: PathBuf) -> PyResult<CheckedDataset> {
        in_background(py, move || {
            let project = Project::load(&pipeline, &DatasetFlags::at(out))?;
            let (complete, _lock) = project.open()?;
            let mut tables = project.database(SqlEngine::Polars, Some(&complete))?.tables;
            // A notebook may change its folder.
            for part in tables.iter_mut().flat_map(|table| &mut table.parts) {
                *part = path::absolute(&part)?;
            }
            Ok(CheckedDataset {
                name: project.plan.name,
                tables: tables.into(),
            })
        })
    }

    /// Each table's name, with its files in order.
    fn parts(&self) -> Vec<(&str, &[PathBuf])> {
        let tables = self.tables.iter();
        Vec::from_iter(tables.map(|table| (table.name.as_str(), table.parts.as_slice())))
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
