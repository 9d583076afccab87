//! Polars' SQL can be silently wrong. A query is parsed here first, held to a dialect that is tested against
//! DuckDB, and rewritten into forms that polars gets right. `docs/sql.md` describes the dialect.

use anyhow::{Result, ensure};

use super::syntax::{First, contains, is_of_many_rows, is_subquery, parse_expression, parse_query, rewrite};
use super::{clauses, dialect, mend, names, stages};
use crate::input::find_named;

/// One `SELECT`, safe to run.
pub(super) struct Checked {
    pub sql: String,
    pub ordered: bool,
}

impl Checked {
    /// `tables` are the stored tables and their columns. In `sql` each goes by its [`names::stored`] name.
    pub fn new(sql: &str, tables: &[(String, stages::Names)]) -> Result<Checked> {
        let mut query = parse_query(sql)?;
        dialect::check(&*query)?;
        clauses::check(&mut query)?;
        for name in names::resolve(&mut query)? {
            find_named(tables.iter().map(|table| (&table.0, ())), &name, "table", "").map_err(anyhow::Error::msg)?;
        }
        stages::separate(
            &mut query,
            tables.iter().map(|(name, columns)| (names::stored(name), columns.clone())).collect(),
        )?;
        rewrite(&mut query, First::Innermost, &mut mend::mend)?;
        Ok(Checked { sql: query.to_string(), ordered: query.order_by.is_some() })
    }
}

/// The stored tables that a query reads.
pub(super) fn tables(sql: &str) -> Result<Vec<String>> {
    names::resolve(&mut *parse_query(sql)?)
}

/// A text that is one SQL expression about a single row, and nothing more, in parentheses.
pub fn expression(text: &str) -> Result<String> {
    let expr = parse_expression(text)?;
    dialect::check(&expr)?;
    ensure!(
        !is_of_many_rows(&expr) && !contains(&expr, is_subquery),
        "a condition is about one row, so it cannot count, add up or look up rows; use query for that"
    );
    Ok(format!("({expr})"))
}
