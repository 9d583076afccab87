//! One `SELECT`, in the order of its steps: rows, groups, windows, `DISTINCT` and the sort.

use anyhow::{Result, bail, ensure};
use sqlparser::ast::{Distinct, Expr, GroupByExpr, OrderByExpr, Select};

use super::Planner;
use super::expressions::sort_order;
use super::groups::substitute;
use super::relation::{Frame, Subresult};
use super::scope::{Named, Scope, selected};
use super::subqueries::Kept;
use crate::query::scalar::{ColumnId, SortOrder, Term};
use crate::query::syntax::{is_all, unnested};

type SortKeys = Vec<(Term, SortOrder)>;

impl Planner<'_> {
    pub(super) fn select(
        &mut self,
        select: &Select,
        order_by: &[OrderByExpr],
    ) -> Result<Subresult> {
        if self.is_only_binding {
            return self.bind_select(select, order_by);
        }
        let Kept {
            mut rows, columns, ..
        } = self.kept_rows(select, &[])?;
        let mut items = self.items(select, Scope::of(&columns))?;
        let scope = Scope::of(&columns).with_aliases(&items);
        let keys = self.group_keys(&select.group_by, scope)?;
        let mut having = match &select.having {
            Some(having) => Some(self.condition(having, scope.for_groups(&keys))?),
            None => None,
        };
        let mut order = self.sort_keys(order_by, scope)?;
        ensure!(
            !having.iter().any(Term::has_window),
            "a window cannot be in HAVING"
        );

        let mut terms = shown(&mut items, &mut order);
        if !keys.is_empty() || having.is_some() || terms.iter().any(|term| term.has_aggregate()) {
            terms.extend(having.as_mut());
            rows = self.group(rows, &keys, &mut terms);
            for term in terms {
                if let Some(name) = missing_column(term, &rows, &columns) {
                    bail!("{name} must be in GROUP BY, or inside an aggregate such as MIN");
                }
            }
            self.filter(&mut rows, having.as_slice());
        }
        self.add_windows(&mut rows, &mut shown(&mut items, &mut order));
        if select.distinct == Some(Distinct::Distinct) {
            let ids = self.materialize(&mut rows, &mut items, &mut order);
            rows.keep_distinct(&ids);
            ensure!(
                order.iter().all(|key| rows.covers(&key.0)),
                "with DISTINCT, select a column in order to sort by it"
            );
        }
        Ok(self.finish(rows, items, order))
    }

    /// Sorts the rows, and keeps the items as their only columns.
    pub(super) fn finish(
        &mut self,
        mut rows: Frame,
        mut items: Vec<Named>,
        mut order: SortKeys,
    ) -> Subresult {
        self.materialize(&mut rows, &mut items, &mut order);
        self.sort(&mut rows, &order);
        self.relation(rows, items)
    }

    /// Gives each item a column, which it and the sort keys then read.
    fn materialize(
        &mut self,
        rows: &mut Frame,
        items: &mut [Named],
        order: &mut SortKeys,
    ) -> Vec<ColumnId> {
        let mut replacements = Vec::new();
        let mut ids = Vec::new();
        for item in items {
            let id = self.compute(rows, &item.term);
            let column = Term::column(id, item.term.kind);
            replacements.push((std::mem::replace(&mut item.term, column.clone()), column));
            ids.push(id);
        }
        for (key, _) in order {
            substitute(key, &replacements);
        }
        ids
    }

    pub(super) fn group_keys(
        &mut self,
        group_by: &GroupByExpr,
        scope: Scope<'_>,
    ) -> Result<Vec<Term>> {
        let is_of_one_row = |term: &Term| !term.has_aggregate() && !term.has_window();
        let GroupByExpr::Expressions(keys, _) = group_by else {
            let terms = scope.aliases.iter().map(|item| &item.term);
            let keys = terms.filter(|term| is_of_one_row(term) && !term.columns().is_empty());
            return Ok(keys.cloned().collect());
        };
        let key = |key: &Expr| {
            let term = match unnested(key) {
                Expr::Value(_) | Expr::UnaryOp { .. } => self.key(key, scope)?,
                _ => self.term(key, scope)?,
            };
            ensure!(
                is_of_one_row(&term),
                "{key} is about several rows, so it cannot be in GROUP BY"
            );
            Ok(term)
        };
        keys.iter().map(key).collect()
    }

    /// A key that is a name alone is a selected column if it can be. Within an expression, the
    /// input's columns come first.
    pub(super) fn sort_keys(
        &mut self,
        order_by: &[OrderByExpr],
        scope: Scope<'_>,
    ) -> Result<SortKeys> {
        if let [key] = order_by
            && is_all(&key.expr)
        {
            let by_item = |item: &Named| (item.term.clone(), sort_order(key.options));
            return Ok(scope.aliases.iter().map(by_item).collect());
        }
        let key = |key: &OrderByExpr| {
            let is_constant = matches!(unnested(&key.expr), Expr::Value(_));
            ensure!(
                !is_constant || selected(&key.expr, scope.aliases)?.is_some(),
                "ORDER BY {key} would sort nothing; a column's name takes no single quotes"
            );
            Ok((self.key(&key.expr, scope)?, sort_order(key.options)))
        };
        order_by.iter().map(key).collect()
    }

    fn key(&mut self, key: &Expr, scope: Scope<'_>) -> Result<Term> {
        match selected(key, scope.aliases)? {
            Some(place) => Ok(scope.aliases[place].term.clone()),
            None => self.term(key, scope),
        }
    }
}

/// The terms that are computed after grouping.
fn shown<'a>(items: &'a mut [Named], order: &'a mut SortKeys) -> Vec<&'a mut Term> {
    let keys = order.iter_mut().map(|key| &mut key.0);
    let selected = items.iter_mut().map(|item| &mut item.term);
    selected.chain(keys).collect()
}

fn missing_column<'a>(term: &Term, rows: &Frame, columns: &'a [Named]) -> Option<&'a str> {
    let id = *term.columns().iter().find(|id| !rows.ids.contains(id))?;
    let column = columns.iter().find(|it| it.term.as_column() == Some(id));
    Some(column.map_or("a column", |column| &column.name))
}
