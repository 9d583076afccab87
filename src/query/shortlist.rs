//! Sparing DuckDB most of a large table, when only its first few rows in some order are wanted.
//!
//! DuckDB reads every sort key of every row, and breaking ties makes each column a key. But a row
//! can be among the first `n` only if its first key is among the first `n` of that column, which is
//! cheap to read alone.

use sqlparser::ast::{
    Expr, GroupByExpr, LimitClause, OrderByKind, Query, SelectItem, SetExpr, TableFactor,
};

use super::Table;
use super::syntax::{contains, is_subquery, quoted_name, same_name, table_name};

/// A `WITH` clause to put before a query of the dialect. It hides the table's other rows, and
/// changes no answer.
///
/// `None` unless the query only picks some columns and rows of one table, sorts by columns, and has
/// a `LIMIT`.
pub fn shortlist(query: &Query, tables: &[Table]) -> Option<String> {
    let SetExpr::Select(select) = &*query.body else {
        return None;
    };
    let [source] = &select.from[..] else {
        return None;
    };
    let TableFactor::Table {
        name,
        alias: None,
        args: None,
        ..
    } = &source.relation
    else {
        return None;
    };
    let table = tables
        .iter()
        .find(|table| same_name(&table.name, &table_name(name)))?;
    let OrderByKind::Expressions(keys) = &query.order_by.as_ref()?.kind else {
        return None;
    };
    let Some(LimitClause::LimitOffset {
        limit: Some(limit),
        offset: None,
        ..
    }) = &query.limit_clause
    else {
        return None;
    };

    let is_column = |expr: &Expr| match expr {
        Expr::Identifier(name) => table
            .columns()
            .any(|(column, _)| same_name(column, &name.value)),
        _ => false,
    };
    let is_picked = |item: &SelectItem| match item {
        SelectItem::UnnamedExpr(expr) => is_column(expr),
        other => matches!(other, SelectItem::Wildcard(_)),
    };
    let only_picks = query.with.is_none()
        && source.joins.is_empty()
        && select.distinct.is_none()
        && select.having.is_none()
        && select.qualify.is_none()
        && matches!(&select.group_by, GroupByExpr::Expressions(groups, _) if groups.is_empty())
        && select.projection.iter().all(is_picked)
        && !contains(query, |expr| {
            is_subquery(expr) || matches!(expr, Expr::Subquery(_))
        })
        && keys
            .iter()
            .all(|key| is_column(&key.expr) || matches!(key.expr, Expr::Value(_)));
    let first_key = keys
        .first()
        .filter(|key| only_picks && is_column(&key.expr))?;

    let name = quoted_name(&table.name);
    let column = &first_key.expr;
    let filter = select
        .selection
        .as_ref()
        .map_or(String::new(), |condition| format!("WHERE {condition}"));
    Some(format!(
        "WITH {name} AS (FROM main.{name} AS every_row \
         SEMI JOIN (SELECT {column} FROM main.{name} {filter} ORDER BY {first_key} LIMIT {limit}) AS first_keys \
         ON every_row.{column} IS NOT DISTINCT FROM first_keys.{column})\n"
    ))
}
