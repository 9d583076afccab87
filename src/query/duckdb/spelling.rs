//! Paths and types, as DuckDB reads them.

use std::path::Path;

use anyhow::{Context, Result};

use crate::query::syntax::quoted_text;
use crate::store::Type;

pub(super) fn quoted_path(path: &Path) -> Result<String> {
    let text = path.to_str().map(quoted_text);
    text.context("the folder's name is not valid Unicode")
}

pub(super) fn type_name(kind: Type) -> &'static str {
    match kind {
        Type::Bool => "BOOLEAN",
        Type::Integer => "BIGINT",
        Type::Double => "DOUBLE",
        Type::Text => "VARCHAR",
    }
}
