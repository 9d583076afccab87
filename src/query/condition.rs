//! A condition on one row, as a mathematician means it: NaN is undefined, as null is.

use anyhow::{Result, ensure};
use sqlparser::ast::Expr;

use super::Database;
use super::dialect::{check_chain, check_operator};
use super::rewriting::{filled, is_arithmetic, printed, rewrite};
use super::statement::parse_expression;
use super::syntax::{column_parts, contains, each_expr, is_of_many_rows, is_subquery, unnested};
use crate::store::Type;

impl Database {
    /// SQL for a condition on the rows of a table, which is given as `FROM` would have it.
    pub fn condition(&self, text: &str, source: &str) -> Result<String> {
        let mut expr = parse_expression(text)?;
        // The parser groups other operators unlike DuckDB, so rewriting their operands would change
        // the condition.
        each_expr(&expr, &mut |part| {
            check_chain(part).and(check_operator(part))
        })?;
        ensure!(
            !is_of_many_rows(&expr) && !contains(&expr, is_subquery),
            "a condition is about one row, so it cannot count, add up or look up rows; use query for that"
        );
        let type_of = |expr: &Expr| {
            let select = format!("SELECT {} AS x FROM {source}", printed(expr));
            self.columns(&select).map(|columns| columns[0].1)
        };
        if printed(unnested(&expr)) == "NULL" {
            return Ok("CAST(NULL AS BOOLEAN)".to_owned());
        }
        ensure!(
            type_of(&expr)? == Type::Bool,
            "{text:?} is not a condition: it must be true or false of a row"
        );
        // Arithmetic passes NaN on, so it becomes null just before anything else would use it. No
        // stored double is NaN.
        rewrite(&mut expr, &mut |part, is_in_arithmetic| {
            let is_computed =
                is_arithmetic(part) || matches!(part, Expr::Function(_) | Expr::Cast { .. });
            let is_plain =
                column_parts(unnested(part)).is_some() || part.to_string().parse::<f64>().is_ok();
            if is_computed && !is_plain && !is_in_arithmetic && type_of(part)? == Type::Double {
                *part = filled("NULLIF($1, CAST('NaN' AS DOUBLE))", &[part])?;
            }
            Ok(())
        })?;
        Ok(format!("({})", printed(&expr)))
    }
}
