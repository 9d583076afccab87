//! From a statement as it was written to one in which a game is only its text.

use std::collections::HashMap;
use std::ops::ControlFlow;

use anyhow::{Error, Result};
use sqlparser::ast::{Expr, Ident, Query, Select, SelectItem, VisitMut, VisitorMut};

use super::rewriter::{Rewriter, is_call};
use super::{sorting, unbound};
use crate::query::SqlTable;
use crate::query::calls::Calls;
use crate::query::content::Content;
use crate::query::embedded::{Bound, Named};
use crate::query::rewriting::{filled, printed};
use crate::query::statement::parse_query;
use crate::query::syntax::{contains, flow, ordered, written_name};

pub struct Rewritten {
    pub sql: String,
    /// Those of its answer, if it could be bound.
    #[cfg_attr(not(feature = "python"), expect(dead_code))]
    pub columns: Option<Vec<Named>>,
}

/// Refuses what has no meaning for games. `parameters` says what each `?` holds.
pub fn rewritten(
    sql: &str,
    tables: &[SqlTable],
    parameters: &[Content],
    calls: &Calls,
) -> Result<Rewritten> {
    let bound =
        parse_query(sql).and_then(|query| Ok((Bound::of(&query, tables, parameters)?, query)));
    let (bound, mut query) = match bound {
        Ok(bound) => bound,
        Err(cause) => {
            unbound::check(sql, tables, cause)?;
            return Ok(Rewritten {
                sql: sql.to_owned(),
                columns: None,
            });
        }
    };
    bound.check_images(&query, tables)?;
    let columns = Some(bound.result(&query).columns.clone());
    let as_written = printed(&*query);
    let mut rewriter = Rewriter {
        bound: &bound,
        calls,
        wraps: HashMap::new(),
        replacements: HashMap::new(),
        with_calls: HashMap::new(),
        queries: Vec::new(),
        items: Vec::new(),
    };
    if let ControlFlow::Break(error) = VisitMut::visit(&mut *query, &mut rewriter) {
        return Err(error);
    }
    let plain = printed(&*query);
    let is_changed = plain != as_written;
    let sql = if is_changed { plain } else { sql.to_owned() };
    Ok(Rewritten { sql, columns })
}

impl Rewriter<'_> {
    fn prepare(&mut self, expr: &Expr) -> Result<()> {
        if self.bound.to_respell.contains(&(expr as *const Expr)) {
            self.respell(expr)?;
        }
        self.prepare_operands(expr)?;
        let operands = ordered(expr);
        if operands.iter().any(|it| self.bound.content(it).has_games()) {
            let test = |symbol: &str, other: usize| self.order_test(&operands, symbol, other);
            let replacement = match expr {
                Expr::BinaryOp { op, .. } => test(&op.to_string(), 1)?,
                _ => {
                    let is_negated = matches!(expr, Expr::Between { negated: true, .. });
                    let not = if is_negated { "NOT " } else { "" };
                    format!("({not}({} AND {}))", test(">=", 1)?, test("<=", 2)?)
                }
            };
            self.replacements.insert(expr, replacement);
        }
        Ok(())
    }

    fn change(&mut self, expr: &mut Expr) -> Result<()> {
        let address: *const Expr = expr;
        // DuckDB does not let an alias stand for a call, which has a subquery and a side effect.
        let aliased = self.bound.aliases.get(&address);
        if let Some(item) = aliased.and_then(|item| self.with_calls.get(item)) {
            *expr = filled("($1)", &[item])?;
        }
        if let Some(replacement) = self.replacements.remove(&address) {
            *expr = filled(&replacement, &ordered(expr))?;
        }
        sorting::quieten_window(expr)?;
        if let Some(wrap) = self.wraps.remove(&address) {
            *expr = filled(&wrap, &[expr])?;
        }
        if self.bound.aliases.values().any(|&item| item == address) && contains(&*expr, is_call) {
            self.with_calls.insert(address, expr.clone());
        }
        Ok(())
    }

    /// A column keeps the name that it has as it was written.
    fn keep_names(&mut self, select: &mut Select) {
        let written = self.items.pop().unwrap_or_default();
        for (item, written) in select.projection.iter_mut().zip(written) {
            if let (SelectItem::UnnamedExpr(new), SelectItem::UnnamedExpr(old)) = (&*item, written)
                && *new != old
            {
                *item = SelectItem::ExprWithAlias {
                    expr: new.clone(),
                    alias: Ident::with_quote('"', written_name(&old)),
                };
            }
        }
    }
}

impl VisitorMut for Rewriter<'_> {
    type Break = Error;

    fn pre_visit_query(&mut self, query: &mut Query) -> ControlFlow<Error> {
        self.queries.push(self.bound.result(query).number);
        ControlFlow::Continue(())
    }

    fn post_visit_query(&mut self, query: &mut Query) -> ControlFlow<Error> {
        self.queries.pop();
        flow(sorting::sort_by_rank(query, self.bound))
    }

    fn pre_visit_select(&mut self, select: &mut Select) -> ControlFlow<Error> {
        self.items.push(select.projection.clone());
        ControlFlow::Continue(())
    }

    fn post_visit_select(&mut self, select: &mut Select) -> ControlFlow<Error> {
        self.keep_names(select);
        flow(sorting::check_named_windows(select, self.bound))
    }

    fn pre_visit_expr(&mut self, expr: &mut Expr) -> ControlFlow<Error> {
        flow(self.prepare(expr))
    }

    fn post_visit_expr(&mut self, expr: &mut Expr) -> ControlFlow<Error> {
        flow(self.change(expr))
    }
}
