//! A stored table or a view, as an engine is told of it.

use std::path::PathBuf;

use crate::store::{Field, Images, Type};

/// The column of a numbered table that grows from each row to the next, in the order of its files.
pub const ROW_NUMBER: &str = "row_in_files";

#[derive(Clone, Default)]
pub struct SqlTable {
    pub name: String,
    pub fields: Vec<Field>,
    /// With no parts the table is empty, which is enough to check a query.
    pub parts: Vec<PathBuf>,
    pub rows: u64,
    /// Whether it has the column [`ROW_NUMBER`] after its fields.
    pub is_numbered: bool,
    /// What else its rows stand for.
    pub images: Option<Images>,
    /// For a view: its `SELECT`, in which a game is only its text.
    pub view: Option<String>,
    /// For a view: the columns of its table that it lacks.
    pub left_out: Vec<String>,
}

impl SqlTable {
    pub(super) fn columns(&self) -> Vec<Field> {
        let number = self
            .is_numbered
            .then(|| Field::new(ROW_NUMBER, "", Type::Integer));
        self.fields.iter().cloned().chain(number).collect()
    }
}
