//! A condition on the rows of one table.

use anyhow::{Result, ensure};

use super::dialect::check_chain;
use super::statement::{parse_expression, trimmed};
use super::syntax::{contains, each_expr, is_of_many_rows, is_subquery};

/// A text that is one SQL expression about a single row, and nothing more, in parentheses.
pub fn expression(text: &str) -> Result<String> {
    let expr = parse_expression(text)?;
    each_expr(&expr, &mut check_chain)?;
    ensure!(
        !is_of_many_rows(&expr) && !contains(&expr, is_subquery),
        "a condition is about one row, so it cannot count, add up or look up rows; use query for that"
    );
    Ok(format!("({})", trimmed(text)))
}
