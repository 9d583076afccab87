//! A stored table, as an engine is told of it.

use std::path::PathBuf;

use crate::store::{Field, Type};

/// The column of a numbered table that grows from each row to the next, in the order of its files.
pub const ROW_NUMBER: &str = "row_in_files";

pub struct Table {
    pub name: String,
    pub fields: Vec<Field>,
    /// With no parts the table is empty, which is enough to check a query.
    pub parts: Vec<PathBuf>,
    pub rows: u64,
    /// Whether it has the column [`ROW_NUMBER`] after its fields.
    pub is_numbered: bool,
}

impl Table {
    pub(super) fn columns(&self) -> impl Iterator<Item = (&str, Type)> {
        let fields = self.fields.iter().map(|field| (&*field.name, field.kind));
        fields.chain(self.is_numbered.then_some((ROW_NUMBER, Type::Integer)))
    }
}
