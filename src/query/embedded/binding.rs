//! Binding a statement without planning it, to learn what each of its expressions holds.
//!
//! Names are looked up just as they are for a plan. But an operation need not be in the dialect: one
//! that is not has the type of a bare `NULL`.

use anyhow::{Result, bail, ensure};
use sqlparser::ast::{Expr, OrderByExpr, Query, Select, Value};

use super::relation::Subresult;
use super::scope::{About, Named, Scope};
use super::{Bound, Planner, SqlTable};
use crate::query::calls::Calls;
use crate::query::content::Content;
use crate::query::dialect;
use crate::query::scalar::{Kind, Term};
use crate::query::syntax::{column_parts, each_at_depth, each_query, function_name, is_aggregate};

impl Bound {
    pub fn of(query: &Query, tables: &[SqlTable], parameters: &[Content]) -> Result<Bound> {
        dialect::check_size(query)?;
        let mut planner = Planner::new(tables, &Calls::default());
        planner.is_only_binding = true;
        planner.bound.parameters = parameters.to_vec();
        planner.query(query)?;
        each_query(query, &mut |inner| {
            ensure!(
                planner.bound.results.contains_key(&(inner as _)),
                "a subquery cannot stand where {inner} does"
            );
            Ok(())
        })?;
        Ok(planner.bound)
    }
}

impl Planner<'_> {
    pub(super) fn bind(&mut self, expr: &Expr, scope: Scope<'_>) -> Result<Term> {
        if let Some((term, _)) = self.bound.expressions.get(&(expr as _)) {
            return Ok(term.clone());
        }
        let found = match column_parts(expr) {
            // DuckDB takes a table's name for its whole row.
            Some([name])
                if scope.find_bare(&name.value).is_err()
                    && let Ok(row) = scope.of_table(&name.value) =>
            {
                let content = match row.iter().any(|it| it.about.content.has_games()) {
                    true => Content::Within,
                    false => Content::Plain,
                };
                (self.unplanned_column(Kind::Null), About::computed(content))
            }
            Some(parts) => {
                let column = scope.with_outer(&self.bound.outer).find(parts)?.clone();
                self.bound.named.extend(column.about.origin);
                if let Some([item]) = column.sources.as_deref() {
                    self.bound.aliases.insert(expr, *item);
                }
                (column.term, column.about)
            }
            None => self.bind_operation(expr, scope)?,
        };
        self.bound.expressions.insert(expr, found.clone());
        Ok(found.0)
    }

    fn bind_operation(&mut self, expr: &Expr, mut scope: Scope<'_>) -> Result<(Term, About)> {
        if is_aggregate(expr) {
            scope = scope.for_single_rows();
        }
        let mut is_typed = true;
        each_at_depth(expr, 1, &mut |operand| {
            let term = self.bind(operand, scope)?;
            is_typed &= term.kind != Kind::Null || term.as_constant().is_some();
            Ok(())
        })?;
        let mut content = Content::of(expr, &|operand| self.bound.content(operand));
        let is_typed =
            (is_typed || matches!(expr, Expr::Cast { .. })) && dialect::check_term(expr).is_ok();
        let mut term = is_typed.then(|| self.any_term(expr, scope).ok()).flatten();
        match expr {
            Expr::Subquery(query) => {
                let column = self.bind_subquery(query, scope)?.swap_remove(0);
                (term, content) = (Some(column.term), column.about.content);
            }
            Expr::Exists { subquery, .. } => drop(self.bind_subquery(subquery, scope)?),
            Expr::InSubquery {
                expr: sought,
                subquery,
                ..
            } => {
                let members = self.bind_subquery(subquery, scope)?;
                let sought = self.selected_item(sought, Term::null());
                ensure!(
                    members.len() == 1 || !members.iter().any(|it| it.about.content.has_games()),
                    "IN cannot look for a row of games; write EXISTS (…)"
                );
                self.bound
                    .match_up(&[&sought, &members[0]], Content::compared)?;
            }
            Expr::Value(literal) if let Value::Placeholder(name) = &literal.value => {
                let number = name[1..].parse::<usize>().ok();
                let given = number.and_then(|it| self.bound.parameters.get(it.checked_sub(1)?));
                content = given.copied().unwrap_or_default();
            }
            Expr::Function(call) if function_name(call) == "columns" || call.name.0.len() > 1 => {
                bail!("it is not clear which columns {call} takes")
            }
            _ => {}
        }
        let kind = term.as_ref().map_or(Kind::Null, |term| term.kind);
        if content == Content::Digits && kind != Kind::Big && kind != Kind::Null {
            content = Content::Plain;
        }
        let stand_in = term.filter(|term| term.as_constant().is_some());
        let term = stand_in.unwrap_or_else(|| self.unplanned_column(kind));
        Ok((term, About::computed(content)))
    }

    fn bind_subquery(&mut self, query: &Query, scope: Scope<'_>) -> Result<Vec<Named>> {
        let before = self.bound.outer.clone();
        // A nearer table or column hides one of the same name.
        for column in &mut self.bound.outer {
            let is_hidden = |table: &mut String| scope.columns.iter().any(|it| it.is_of(table));
            column.table.take_if(is_hidden);
            column.is_merged |= Scope::of(scope.columns).find_bare(&column.name).is_ok();
        }
        self.bound.outer.extend_from_slice(scope.columns);
        let columns = self.query(query)?.columns;
        self.bound.outer = before;
        Ok(columns)
    }

    /// Binds every expression of a `SELECT`, in whatever clause it stands.
    pub(super) fn bind_select(
        &mut self,
        select: &Select,
        order_by: &[OrderByExpr],
    ) -> Result<Subresult> {
        let columns = self.input(&select.from)?.columns;
        let items = self.items(select, Scope::of(&columns))?;
        let scope = Scope::of(&columns).with_aliases(&items);
        let keys = self.group_keys(&select.group_by, scope)?;
        if let Some(having) = &select.having {
            self.bind(having, scope.for_groups(&keys))?;
        }
        each_at_depth(select, 0, &mut |expr| self.bind(expr, scope).map(drop))?;
        self.sort_keys(order_by, scope)?;
        Ok(self.unplanned(items))
    }
}
