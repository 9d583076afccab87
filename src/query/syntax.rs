//! Small questions about SQL's syntax tree, and walks over it.

use std::ops::ControlFlow;

use anyhow::{Error, Result};
use sqlparser::ast::{
    BinaryOperator, Expr, Function, FunctionArg, FunctionArgExpr, FunctionArguments, Ident,
    ObjectName, Query, Select, SetExpr, TableFactor, Visit, Visitor,
};

use super::scalar::{Comparison, Reduction};

/// Names are the same in any letter case, in quotes or not.
pub fn same_name(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b)
}

pub fn quoted_name(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

pub fn quoted_text(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

pub fn table_name(name: &ObjectName) -> String {
    let parts = name
        .0
        .iter()
        .filter_map(|part| Some(part.as_ident()?.value.as_str()));
    parts.collect::<Vec<_>>().join(".")
}

// Each type of visitor compiles the whole syntax tree's walk again, so there is one, and its steps
// are `dyn`.
struct Walk<'a> {
    on_query: &'a mut dyn FnMut(&Query) -> Result<()>,
    on_expr: &'a mut dyn FnMut(&Expr) -> Result<()>,
}

impl Visitor for Walk<'_> {
    type Break = Error;

    fn pre_visit_query(&mut self, query: &Query) -> ControlFlow<Error> {
        (self.on_query)(query).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    }

    fn pre_visit_expr(&mut self, expr: &Expr) -> ControlFlow<Error> {
        (self.on_expr)(expr).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    }
}

/// Runs a check on every expression, outermost first, until one fails.
pub fn each_expr(tree: &impl Visit, on_expr: &mut dyn FnMut(&Expr) -> Result<()>) -> Result<()> {
    tree.visit(&mut Walk {
        on_query: &mut |_| Ok(()),
        on_expr,
    })
    .break_value()
    .map_or(Ok(()), Err)
}

/// The same for a query and each of its subqueries.
pub fn each_query(query: &Query, on_query: &mut dyn FnMut(&Query) -> Result<()>) -> Result<()> {
    query
        .visit(&mut Walk {
            on_query,
            on_expr: &mut |_| Ok(()),
        })
        .break_value()
        .map_or(Ok(()), Err)
}

pub fn contains(tree: &impl Visit, test: impl Fn(&Expr) -> bool) -> bool {
    let mut found = false;
    let mut check = |expr: &Expr| {
        found |= test(expr);
        Ok(())
    };
    each_expr(tree, &mut check).is_ok() && found
}

pub fn unnested(expr: &Expr) -> &Expr {
    if let Expr::Nested(inner) = expr {
        unnested(inner)
    } else {
        expr
    }
}

/// The `name` or `table.name` that an expression is.
pub fn column_parts(expr: &Expr) -> Option<&[Ident]> {
    match expr {
        Expr::Identifier(name) => Some(std::slice::from_ref(name)),
        Expr::CompoundIdentifier(parts) => Some(parts),
        _ => None,
    }
}

/// The key of `ORDER BY ALL`.
pub fn is_all(key: &Expr) -> bool {
    matches!(key, Expr::Identifier(word) if word.quote_style.is_none() && same_name(&word.value, "all"))
}

pub fn comparison(operator: &BinaryOperator) -> Option<Comparison> {
    match operator {
        BinaryOperator::Eq => Some(Comparison::Equal),
        BinaryOperator::NotEq => Some(Comparison::Unequal),
        BinaryOperator::Lt => Some(Comparison::Less),
        BinaryOperator::LtEq => Some(Comparison::AtMost),
        BinaryOperator::Gt => Some(Comparison::Greater),
        BinaryOperator::GtEq => Some(Comparison::AtLeast),
        _ => None,
    }
}

pub fn function_name(function: &Function) -> String {
    function.name.to_string().to_lowercase()
}

/// The arguments of a function, without a `*` or a named one.
pub fn arguments(function: &Function) -> Vec<&Expr> {
    let FunctionArguments::List(list) = &function.args else {
        return Vec::new();
    };
    let arguments = list.args.iter();
    arguments
        .filter_map(|arg| {
            if let FunctionArg::Unnamed(FunctionArgExpr::Expr(e)) = arg {
                Some(e)
            } else {
                None
            }
        })
        .collect()
}

pub fn is_window(expr: &Expr) -> bool {
    matches!(expr, Expr::Function(function) if function.over.is_some())
}

/// Whether it makes one value of a group's rows. A window does not.
pub fn is_aggregate(expr: &Expr) -> bool {
    !is_window(expr)
        && matches!(expr, Expr::Function(function) if Reduction::named(&function_name(function)).is_some())
}

pub fn is_of_many_rows(expr: &Expr) -> bool {
    contains(expr, |inner| is_aggregate(inner) || is_window(inner))
}

pub fn is_subquery(expr: &Expr) -> bool {
    matches!(expr, Expr::InSubquery { .. } | Expr::Exists { .. })
}

/// The `SELECT`s that `UNION` and the like join in a query's body.
pub fn selects(body: &SetExpr) -> Vec<&Select> {
    match body {
        SetExpr::Select(select) => vec![select],
        SetExpr::SetOperation { left, right, .. } => {
            selects(left).into_iter().chain(selects(right)).collect()
        }
        _ => Vec::new(),
    }
}

/// All that a `SELECT` reads from.
pub fn sources(select: &Select) -> impl Iterator<Item = &TableFactor> {
    select.from.iter().flat_map(|from| {
        [&from.relation]
            .into_iter()
            .chain(from.joins.iter().map(|join| &join.relation))
    })
}
