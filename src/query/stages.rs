//! Polars confuses the steps of one `SELECT`, so computing, grouping, filtering and sorting each get their own.
//!
//! The columns that pass from one stage to the next have names that start with `#`.

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow;

use anyhow::{Error, Result, ensure};
use sqlparser::ast::{
    Distinct, Expr, Function, Ident, OrderByKind, Query, Select, SelectItem, SetExpr, TableFactor, VisitMut, VisitorMut,
};

use super::groups::group;
use super::names::table_name;
use super::syntax::{
    column, finished, flow, function_name, parse_query, parse_select, quoted, replaced, selects, sources, unnested,
};
use super::windows::window;

/// The names of the columns of each table and `WITH` clause.
type Columns = HashMap<String, Names>;
pub type Names = BTreeSet<String>;

/// The query's names must have been resolved.
pub fn separate(query: &mut Query, columns: Columns) -> Result<()> {
    finished(query.visit(&mut Stages(columns)))
}

struct Stages(Columns);

impl VisitorMut for Stages {
    type Break = Error;

    fn pre_visit_query(&mut self, query: &mut Query) -> ControlFlow<Error> {
        self.define(query);
        ControlFlow::Continue(())
    }

    fn post_visit_query(&mut self, query: &mut Query) -> ControlFlow<Error> {
        flow(self.separate(query))
    }

    /// Polars makes a join of `IN` only if the subquery's column has a name that the outer table lacks.
    fn post_visit_expr(&mut self, expr: &mut Expr) -> ControlFlow<Error> {
        let Expr::InSubquery { subquery, .. } = expr else { return ControlFlow::Continue(()) };
        let renamed = parse_query(&format!(r##"SELECT "#member" FROM ({subquery}) AS "#members" ("#member")"##));
        flow(renamed.map(|renamed| *subquery = renamed))
    }
}

impl Stages {
    fn define(&mut self, query: &Query) {
        for clause in query.with.iter().flat_map(|with| &with.cte_tables) {
            if !self.0.contains_key(&clause.alias.name.value) {
                let mut names = self.outputs(&clause.query);
                names.extend(clause.alias.columns.iter().map(|column| column.name.value.clone()));
                self.0.insert(clause.alias.name.value.clone(), names);
            }
        }
    }

    fn outputs(&mut self, query: &Query) -> Names {
        self.define(query);
        let mut body = &*query.body;
        while let SetExpr::SetOperation { left, .. } = body {
            body = left;
        }
        match body {
            SetExpr::Query(inner) => self.outputs(inner),
            SetExpr::Select(select) => {
                let named: Names = aliased(select).map(|(_, alias)| alias.value.clone()).collect();
                let has_wildcard = named.len() < select.projection.len().max(1);
                if has_wildcard { &named | &self.inputs(select) } else { named }
            }
            _ => Names::new(),
        }
    }

    fn inputs(&mut self, select: &Select) -> Names {
        let mut names = Names::new();
        for source in sources(select) {
            let (own, alias) = match source {
                TableFactor::Table { name, alias, .. } => {
                    (self.0.get(&table_name(name)).cloned().unwrap_or_default(), alias)
                }
                TableFactor::Derived { subquery, alias, .. } => (self.outputs(subquery), alias),
                _ => continue,
            };
            names.extend(own);
            names.extend(alias.iter().flat_map(|alias| &alias.columns).map(|column| column.name.value.clone()));
        }
        names
    }

    fn separate(&mut self, query: &mut Query) -> Result<()> {
        let mut hidden = Vec::new();
        if let Some(OrderByKind::Expressions(keys)) = query.order_by.as_mut().map(|order| &mut order.kind) {
            for key in keys {
                key.options.nulls_first.get_or_insert(false);
                if let SetExpr::Select(select) = &mut *query.body {
                    hidden.extend(select_key(&mut key.expr, &self.inputs(select), select)?);
                }
            }
        }
        for select in selects(&mut query.body) {
            group(&self.inputs(select), select)?;
            window(select)?;
        }
        let is_distinct = query.body.as_select().is_some_and(|select| select.distinct.is_some());
        if !hidden.is_empty() || is_distinct && query.order_by.is_some() {
            let excluded = if hidden.is_empty() { String::new() } else { format!("EXCLUDE ({})", hidden.join(", ")) };
            let shown = format!(r##"SELECT * {excluded} FROM ({}) AS "#unsorted""##, query.body);
            query.body = parse_query(&shown)?.body;
        }
        Ok(())
    }
}

/// A first stage: these values, for each row that a `SELECT` reads and keeps.
pub fn rows(values: &[String], select: &Select) -> String {
    let any = if select.from.is_empty() { "TRUE" } else { "*" };
    let mut sql = format!("SELECT {}", if values.is_empty() { any.to_owned() } else { values.join(", ") });
    for (place, from) in select.from.iter().enumerate() {
        sql += &format!("{} {from}", if place == 0 { " FROM" } else { "," });
    }
    sql + &select.selection.as_ref().map_or(String::new(), |condition| format!(" WHERE {condition}"))
}

/// Makes a `SELECT` the last stage: its columns are computed from those rows of `stage` that meet the condition.
pub fn read_from(stage: &str, condition: Option<Expr>, select: &mut Select) -> Result<()> {
    let last = parse_select(&format!(r##"SELECT * FROM ({stage}) AS "#stage""##))?;
    *select = Select {
        distinct: select.distinct.take(),
        projection: std::mem::take(&mut select.projection),
        selection: condition,
        ..last
    };
    Ok(())
}

pub fn aliased(select: &Select) -> impl Iterator<Item = (&Expr, &Ident)> {
    select.projection.iter().filter_map(|item| {
        if let SelectItem::ExprWithAlias { expr, alias } = item { Some((expr, alias)) } else { None }
    })
}

/// The expression with each alias written out, unless it is also the name of an input.
pub fn without_aliases(expr: &Expr, inputs: &Names, select: &Select) -> Expr {
    replaced(expr, |part| {
        let Expr::Identifier(name) = part else { return None };
        let (meaning, _) =
            aliased(select).find(|(_, alias)| alias.value == name.value && !inputs.contains(&name.value))?;
        Some(Expr::Nested(Box::new(meaning.clone())))
    })
}

/// Whether two expressions are one, written with other quotes, letter case or table names.
pub fn same(a: &Expr, b: &Expr, select: &Select) -> bool {
    let has_one_table = sources(select).count() == 1;
    let plain = |expr: &Expr| {
        replaced(unnested(expr), |part| match part {
            Expr::Function(function) => Some(Expr::Function(Function {
                name: vec![Ident::new(function_name(function))].into(),
                ..function.clone()
            })),
            Expr::CompoundIdentifier(_) if !has_one_table => None,
            _ => column(part).map(|name| Expr::Identifier(Ident::new(&name.value))),
        })
    };
    match (plain(a), plain(b)) {
        (Expr::Identifier(name), other) | (other, Expr::Identifier(name)) => {
            column(&other).is_some_and(|other| other.value == name.value)
        }
        (a, b) => a == b,
    }
}

/// Turns a key of `ORDER BY` into the name of a selected column. Returns that name if the column had to be added.
fn select_key(key: &mut Expr, inputs: &Names, select: &mut Select) -> Result<Option<String>> {
    let is_output = |name: &Ident| {
        name.value.eq_ignore_ascii_case("all") || aliased(select).any(|(_, alias)| alias.value == name.value)
    };
    if matches!(key, Expr::Value(_)) || matches!(key, Expr::Identifier(name) if is_output(name)) {
        return Ok(None);
    }
    let expr = without_aliases(key, inputs, select);
    if let Some((_, alias)) = aliased(select).find(|(selected, _)| same(selected, &expr, select)) {
        *key = Expr::Identifier(alias.clone());
        return Ok(None);
    }
    ensure!(
        select.distinct != Some(Distinct::Distinct) || matches!(select.projection[..], [SelectItem::Wildcard(_), ..]),
        "with DISTINCT, select {key} in order to sort by it"
    );
    let alias = quoted(format!("#key {}", select.projection.len()));
    *key = Expr::Identifier(alias.clone());
    select.projection.push(SelectItem::ExprWithAlias { expr, alias: alias.clone() });
    Ok(Some(alias.to_string()))
}
