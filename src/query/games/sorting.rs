//! `ORDER BY` a game, which becomes `ORDER BY` its rank among the games that are sorted.
//!
//! Ranks are settled in the order of their numbers, so an inner query has the lower numbers.

use anyhow::{Context, Result, bail, ensure};
use sqlparser::ast::{
    Distinct, Expr, FunctionArgumentClause, FunctionArguments, Ident, ObjectName, OrderBy,
    OrderByExpr, OrderByKind, Query, Select, SelectItem, WindowType,
};

use super::rewriter::{Rewriter, is_call};
use crate::query::calls::QUIETLY;
use crate::query::content::Content;
use crate::query::embedded::{Bound, Named, selected};
use crate::query::rewriting::{filled, printed, rewrite};
use crate::query::statement::{parse_expression, parse_query};
use crate::query::syntax::{contains, function_name, is_all, quoted_name};

/// What stands for a key with this content, which is `$1` in it.
fn ranked(content: Content, number: usize) -> Result<String> {
    ensure!(
        content != Content::Within,
        "a list or a row of games has no order; sort by each game"
    );
    Ok(match content.has_games() {
        true => format!("\"game rank {number}\"($1)"),
        false => "$1".to_owned(),
    })
}

/// The keys by which a window or an aggregate sorts its rows, and those of its partitions.
pub fn keys_of_call(expr: &Expr) -> (Vec<&Expr>, Vec<&Expr>) {
    let (mut sorts, mut partitions) = (Vec::new(), Vec::new());
    if let Expr::Function(call) = expr {
        if let Some(WindowType::WindowSpec(window)) = &call.over {
            sorts.extend(&window.order_by);
            partitions.extend(&window.partition_by);
        }
        if let FunctionArguments::List(list) = &call.args {
            for clause in &list.clauses {
                if let FunctionArgumentClause::OrderBy(keys) = clause {
                    sorts.extend(keys);
                }
            }
        }
    }
    (sorts.into_iter().map(|key| &key.expr).collect(), partitions)
}

impl Rewriter<'_> {
    pub(super) fn rank_within_query(&mut self, key: &Expr) -> Result<()> {
        let number = 2 * self.queries.last().context("a key is outside any query")?;
        let wrap = ranked(self.bound.content(key), number)?;
        self.wraps.insert(key, wrap);
        Ok(())
    }
}

/// DuckDB allows no side effect in the keys of a window. So there the calls are quiet, and a second
/// window makes the same calls aloud on the same rows.
pub fn quieten_window(expr: &mut Expr) -> Result<()> {
    let Expr::Function(call) = expr else {
        return Ok(());
    };
    let Some(WindowType::WindowSpec(window)) = &mut call.over else {
        return Ok(());
    };
    let sort_keys = window.order_by.iter_mut().map(|key| &mut key.expr);
    let mut aloud = Vec::new();
    let keys = sort_keys.chain(&mut window.partition_by);
    for key in keys.filter(|key| contains(&**key, is_call)) {
        aloud.push(key.clone());
        rewrite(key, &mut |part, _| {
            if is_call(part)
                && let Expr::Function(call) = part
            {
                let name = function_name(call) + QUIETLY;
                call.name = ObjectName::from(vec![Ident::with_quote('"', name)]);
            }
            Ok(())
        })?;
    }
    for key in aloud {
        let both = "CASE WHEN COUNT($1) OVER () >= 0 THEN $2 END";
        *expr = filled(both, &[&key, expr])?;
    }
    Ok(())
}

pub fn check_named_windows(select: &Select, bound: &Bound) -> Result<()> {
    let has_games = |key: &Expr| is_call(key) || bound.content(key).has_games();
    ensure!(
        !contains(&select.named_window, has_games),
        "write a window that has games in it out in its OVER clause"
    );
    Ok(())
}

/// Rewrites the query's own `ORDER BY`, if it has a game among its keys.
pub fn sort_by_rank(query: &mut Query, bound: &Bound) -> Result<()> {
    let result = bound.result(query);
    let (columns, number) = (&result.columns, 2 * result.number + 1);
    let Some(OrderBy {
        kind: OrderByKind::Expressions(written),
        ..
    }) = &mut query.order_by
    else {
        return Ok(());
    };
    // Each key, with its content, and the selected column that it is.
    let mut keys = Vec::new();
    for key in &*written {
        let places = match is_all(&key.expr) {
            true => Vec::from_iter((0..columns.len()).map(Some)),
            false => vec![selected(&key.expr, columns)?],
        };
        for place in places {
            let of_column = place.map(|place| columns[place].about.content);
            let content = of_column.unwrap_or(bound.content(&key.expr));
            keys.push((key.clone(), content, place));
        }
    }
    if !keys.iter().any(|key| key.1.has_games()) {
        return Ok(());
    }
    let select = query.body.as_select();
    let is_distinct_on = select.is_some_and(|it| matches!(it.distinct, Some(Distinct::On(_))));
    // A selected column is best sorted from outside, where it has a name of its own.
    let is_from_outside = keys.iter().all(|key| key.2.is_some()) && !is_distinct_on;
    written.clear();
    for (key, content, place) in keys {
        let plain = match place {
            Some(place) if is_from_outside => parse_expression(&format!("\"#{place}\""))?,
            Some(place) if content.has_games() || is_all(&key.expr) => {
                selected_expression(select, &columns[place])?
            }
            _ => key.expr,
        };
        let expr = filled(&ranked(content, number)?, &[&plain])?;
        written.push(OrderByExpr { expr, ..key });
    }
    if is_from_outside {
        let inner = Vec::from_iter((0..columns.len()).map(|place| format!("\"#{place}\"")));
        let named = |(inner, column): (&String, &Named)| {
            format!("{inner} AS {}", quoted_name(&column.name))
        };
        let outer = Vec::from_iter(inner.iter().zip(columns).map(named));
        let (outer, inner, body) = (outer.join(", "), inner.join(", "), printed(&*query.body));
        let sorted = format!("SELECT {outer} FROM ({body}) AS \"#sorted\"({inner})");
        query.body = parse_query(&sorted)?.body;
    }
    Ok(())
}

fn selected_expression(select: Option<&Select>, column: &Named) -> Result<Expr> {
    let select = select.context("sort a UNION or the like by its own columns only")?;
    let name = &column.name;
    let item = column.item.map(|place| &select.projection[place]);
    match (item, &column.starred) {
        (Some(SelectItem::UnnamedExpr(expr) | SelectItem::ExprWithAlias { expr, .. }), _) => {
            Ok(expr.clone())
        }
        (_, Some(starred)) => parse_expression(starred),
        _ => bail!("select \"{name}\" by its name in order to sort by it"),
    }
}
