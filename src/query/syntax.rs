//! Parsing SQL, and small questions about its syntax tree.

use std::ops::ControlFlow;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use sqlparser::ast::{
    Expr, Function, FunctionArg, FunctionArgExpr, FunctionArguments, Ident, Query, Select, SetExpr, Statement,
    TableFactor, Visit, VisitMut, Visitor, VisitorMut,
};
use sqlparser::dialect::GenericDialect;
use sqlparser::parser::{Parser, ParserError};
use sqlparser::tokenizer::Token;

pub const AGGREGATES: [&str; 8] = ["count", "sum", "avg", "min", "max", "median", "stddev", "variance"];

/// Some rewrites repeat an operand, so that nesting them doubles the text at each level.
const LONGEST_EXPRESSION: usize = 100_000;

pub fn parse_query(sql: &str) -> Result<Box<Query>> {
    match <[Statement; 1]>::try_from(Parser::parse_sql(&GenericDialect, sql).map_err(invalid)?) {
        Ok([Statement::Query(query)]) => Ok(query),
        _ => bail!("expected exactly one SELECT statement"),
    }
}

pub fn parse_select(sql: &str) -> Result<Select> {
    parse_query(sql)?.body.as_select().cloned().context("expected one SELECT")
}

pub fn parse_expression(text: &str) -> Result<Expr> {
    ensure!(text.len() <= LONGEST_EXPRESSION, "an expression is too long or too deeply nested; split it up with WITH");
    let mut parser = Parser::new(&GenericDialect).try_with_sql(text).map_err(invalid)?;
    let expr = parser.parse_expr().map_err(invalid)?;
    let next = parser.peek_token().token;
    ensure!(next == Token::EOF, "expected the end of the condition, found {next}");
    Ok(expr)
}

fn invalid(error: ParserError) -> Error {
    anyhow!("{}", error.to_string().replace("sql parser error", "this is not valid SQL"))
}

/// A result, as a visitor returns it.
pub fn flow(result: Result<()>) -> ControlFlow<Error> {
    result.map_or_else(ControlFlow::Break, ControlFlow::Continue)
}

pub fn finished(visit: ControlFlow<Error>) -> Result<()> {
    visit.break_value().map_or(Ok(()), Err)
}

pub fn quoted(name: impl Into<String>) -> Ident {
    Ident::with_quote('"', name)
}

// Each type of visitor compiles the whole syntax tree's walk again, so the walks below take their steps as `dyn`.

/// Runs a check on every expression, outermost first, until one fails.
pub fn inspect(tree: &impl Visit, check: &mut dyn FnMut(&Expr) -> Result<()>) -> Result<()> {
    struct Inspect<'a>(&'a mut dyn FnMut(&Expr) -> Result<()>);
    impl Visitor for Inspect<'_> {
        type Break = Error;
        fn pre_visit_expr(&mut self, expr: &Expr) -> ControlFlow<Error> {
            flow(self.0(expr))
        }
    }
    finished(tree.visit(&mut Inspect(check)))
}

pub fn contains(tree: &impl Visit, test: impl Fn(&Expr) -> bool) -> bool {
    let mut found = false;
    let mut check = |expr: &Expr| {
        found |= test(expr);
        Ok(())
    };
    inspect(tree, &mut check).is_ok() && found
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum First {
    /// The parts of what a step puts in place are visited next.
    Outermost,
    Innermost,
}

/// Lets a step change every expression.
pub fn rewrite(tree: &mut impl VisitMut, first: First, step: &mut dyn FnMut(&mut Expr) -> Result<()>) -> Result<()> {
    struct Rewrite<'a>(First, &'a mut dyn FnMut(&mut Expr) -> Result<()>);
    impl VisitorMut for Rewrite<'_> {
        type Break = Error;
        fn pre_visit_expr(&mut self, expr: &mut Expr) -> ControlFlow<Error> {
            flow(if self.0 == First::Outermost { self.1(expr) } else { Ok(()) })
        }
        fn post_visit_expr(&mut self, expr: &mut Expr) -> ControlFlow<Error> {
            flow(if self.0 == First::Innermost { self.1(expr) } else { Ok(()) })
        }
    }
    finished(tree.visit(&mut Rewrite(first, step)))
}

/// A copy of an expression in which `replace` has had its say on every part, innermost first.
pub fn replaced(expr: &Expr, replace: impl Fn(&Expr) -> Option<Expr>) -> Expr {
    let mut expr = expr.clone();
    let mut step = |part: &mut Expr| {
        if let Some(new) = replace(part) {
            *part = new;
        }
        Ok(())
    };
    rewrite(&mut expr, First::Innermost, &mut step).expect("the step does not fail");
    expr
}

pub fn unnested(expr: &Expr) -> &Expr {
    if let Expr::Nested(inner) = expr { unnested(inner) } else { expr }
}

/// The name of the column that an expression is, without its table.
pub fn column(expr: &Expr) -> Option<&Ident> {
    match expr {
        Expr::Identifier(name) => Some(name),
        Expr::CompoundIdentifier(parts) => parts.last(),
        _ => None,
    }
}

pub fn function_name(function: &Function) -> String {
    function.name.to_string().to_lowercase()
}

/// The arguments of a function, without a `*`.
pub fn arguments(function: &mut Function) -> Vec<&mut Expr> {
    let FunctionArguments::List(list) = &mut function.args else { return Vec::new() };
    let arguments = list.args.iter_mut();
    arguments
        .filter_map(|arg| if let FunctionArg::Unnamed(FunctionArgExpr::Expr(e)) = arg { Some(e) } else { None })
        .collect()
}

pub fn is_window(expr: &Expr) -> bool {
    matches!(expr, Expr::Function(function) if function.over.is_some())
}

/// Whether it makes one value of a group's rows. A window does not.
pub fn is_aggregate(expr: &Expr) -> bool {
    !is_window(expr) && matches!(expr, Expr::Function(function) if AGGREGATES.contains(&&*function_name(function)))
}

pub fn is_of_many_rows(expr: &Expr) -> bool {
    contains(expr, |inner| is_aggregate(inner) || is_window(inner))
}

pub fn is_subquery(expr: &Expr) -> bool {
    matches!(expr, Expr::InSubquery { .. } | Expr::Exists { .. })
}

/// The `SELECT`s that `UNION` and the like join in a query's body.
pub fn selects(body: &mut SetExpr) -> Vec<&mut Select> {
    match body {
        SetExpr::Select(select) => vec![select],
        SetExpr::SetOperation { left, right, .. } => selects(left).into_iter().chain(selects(right)).collect(),
        _ => Vec::new(),
    }
}

/// All that a `SELECT` reads from.
pub fn sources(select: &Select) -> impl Iterator<Item = &TableFactor> {
    select.from.iter().flat_map(|from| [&from.relation].into_iter().chain(from.joins.iter().map(|join| &join.relation)))
}
