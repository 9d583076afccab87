//! The names of tables and columns. Polars keeps tables, `WITH` clauses and aliases in one space with no scopes.

use std::ops::ControlFlow;

use anyhow::{Error, Result, ensure};
use sqlparser::ast::{
    Expr, Ident, ObjectName, Query, Select, SelectItem, TableAlias, TableFactor, VisitMut, VisitorMut,
};

use super::syntax::{column, finished, flow, quoted, selects, sources};
use crate::input::find_named;

/// The name under which polars knows a stored table.
pub fn stored(table: &str) -> String {
    format!("{table}#stored")
}

/// Gives each table and `WITH` clause a name of its own, and each selected column an alias. Returns the stored tables read.
pub fn resolve(query: &mut Query) -> Result<Vec<String>> {
    let mut names = Names::default();
    finished(query.visit(&mut names))?;
    Ok(names.tables)
}

#[derive(Default)]
struct Names {
    tables: Vec<String>,
    /// One for each query that is being visited, outermost first.
    scopes: Vec<Scope>,
    clauses_renamed: usize,
    entering_exists: bool,
}

struct Scope {
    /// Each `WITH` clause as written and as renamed.
    clauses: Vec<(String, Ident)>,
    /// How many subqueries have been visited. The clauses are visited first, and each is seen only after its end.
    visited: usize,
    /// What may stand before the dot of a column.
    qualifiers: Vec<String>,
}

impl VisitorMut for Names {
    type Break = Error;

    fn pre_visit_query(&mut self, query: &mut Query) -> ControlFlow<Error> {
        let outer = self.scopes.last().filter(|_| std::mem::take(&mut self.entering_exists));
        let mut qualifiers = outer.map_or(Vec::new(), |outer| outer.qualifiers.clone());
        for select in selects(&mut query.body) {
            qualifiers.extend(sources(select).filter_map(qualifier));
            flow(name_columns(select))?;
        }
        let clauses = query.with.iter_mut().flat_map(|with| &mut with.cte_tables).map(|clause| {
            self.clauses_renamed += 1;
            let renamed = quoted(format!("{}#{}", clause.alias.name.value, self.clauses_renamed));
            (std::mem::replace(&mut clause.alias.name, renamed.clone()).value, renamed)
        });
        let clauses = clauses.collect();
        self.scopes.push(Scope { clauses, visited: 0, qualifiers });
        ControlFlow::Continue(())
    }

    fn post_visit_query(&mut self, _: &mut Query) -> ControlFlow<Error> {
        self.scopes.pop();
        self.scopes.last_mut().into_iter().for_each(|outer| outer.visited += 1);
        ControlFlow::Continue(())
    }

    fn pre_visit_table_factor(&mut self, source: &mut TableFactor) -> ControlFlow<Error> {
        if let TableFactor::Table { name, alias, .. } = source {
            let written = table_name(name);
            let visible = self.scopes.iter().flat_map(|scope| scope.clauses.iter().take(scope.visited));
            let clause = visible.rev().find(|clause| clause.0 == written).map(|clause| clause.1.clone());
            self.tables.extend(clause.is_none().then(|| written.clone()));
            *name = ObjectName::from(vec![clause.unwrap_or_else(|| quoted(stored(&written)))]);
            alias.get_or_insert(TableAlias { explicit: true, name: quoted(written), columns: Vec::new(), at: None });
        }
        ControlFlow::Continue(())
    }

    fn pre_visit_expr(&mut self, expr: &mut Expr) -> ControlFlow<Error> {
        self.entering_exists = matches!(expr, Expr::Exists { .. });
        let (Expr::CompoundIdentifier(parts), Some(scope)) = (&*expr, self.scopes.last()) else {
            return ControlFlow::Continue(());
        };
        let within = format!(" in {expr}: only EXISTS can use a table that is not in its own FROM");
        let qualifiers = scope.qualifiers.iter().map(|name| (name, ()));
        flow(find_named(qualifiers, &parts[0].value, "table", &within).map_err(Error::msg))
    }
}

pub fn table_name(name: &ObjectName) -> String {
    let parts = name.0.iter().filter_map(|part| Some(part.as_ident()?.value.as_str()));
    parts.collect::<Vec<_>>().join(".")
}

fn qualifier(source: &TableFactor) -> Option<String> {
    match source {
        TableFactor::Table { alias: Some(alias), .. } | TableFactor::Derived { alias: Some(alias), .. } => {
            Some(alias.name.value.clone())
        }
        TableFactor::Table { name, .. } => Some(table_name(name)),
        _ => None,
    }
}

/// Polars would name a computed column after a column inside it, and two might clash.
fn name_columns(select: &mut Select) -> Result<()> {
    let mut taken = Vec::new();
    for item in &mut select.projection {
        if let SelectItem::UnnamedExpr(expr) = item {
            let short = column(expr).map(|name| name.value.clone()).filter(|name| !taken.contains(name));
            *item = SelectItem::ExprWithAlias { alias: quoted(short.unwrap_or(expr.to_string())), expr: expr.clone() };
        }
        if let SelectItem::ExprWithAlias { alias, .. } = item {
            ensure!(!taken.contains(&alias.value), "two columns are called {:?}; rename one with AS", alias.value);
            taken.push(alias.value.clone());
        }
    }
    Ok(())
}
