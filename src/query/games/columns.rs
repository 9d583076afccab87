//! Which expressions are games. This needs no types and no plan, so it also serves SQL that only
//! DuckDB can run.

use std::collections::HashMap;

use anyhow::Result;
use sqlparser::ast::{
    Expr, Ident, Query, Select, SelectItem, SelectItemQualifiedWildcardKind, SetExpr, TableAlias,
    TableFactor, Visit,
};

use crate::facts::Fact;
use crate::query::Table;
use crate::query::syntax::{
    arguments, column_parts, each_expr, function_name, same_name, sources, table_name, unnested,
};
use crate::rulesets::kit::Play;
use crate::store::Holds;

/// A column holds what `column` says. A choice among expressions holds games if any of them does.
pub fn holds(expr: &Expr, column: &dyn Fn(&[Ident]) -> Holds) -> Holds {
    let choices: Vec<&Expr> = match unnested(expr) {
        Expr::Case {
            conditions,
            else_result,
            ..
        } => conditions
            .iter()
            .map(|when| &when.result)
            .chain(else_result.as_deref())
            .collect(),
        Expr::Function(function) => match function_name(function).as_str() {
            "coalesce" | "ifnull" | "if" | "greatest" | "least" => arguments(function),
            "nullif" | "min" | "max" | "any_value" | "lag" | "lead" => {
                arguments(function).into_iter().take(1).collect()
            }
            name => return result_of(name),
        },
        other => return column_parts(other).map_or(Holds::Plain, column),
    };
    choices
        .into_iter()
        .map(|choice| holds(choice, column))
        .find(|&holds| holds != Holds::Plain)
        .unwrap_or(Holds::Plain)
}

/// What a function gives, if it is one that the Python module adds to DuckDB.
fn result_of(function: &str) -> Holds {
    match function.strip_prefix("game_") {
        Some("add" | "cool") => Holds::Values,
        Some(name) => Fact::named(name, Play::LastMove).map_or(Holds::Plain, |it| it.field.holds),
        None => Holds::Plain,
    }
}

#[derive(Clone)]
pub struct Column {
    table: String,
    name: String,
    holds: Holds,
}

pub fn columns_of(table: &Table) -> Vec<Column> {
    let columns = table
        .fields
        .iter()
        .map(|field| (field.name.to_string(), field.holds));
    columns
        .map(|(name, holds)| Column {
            table: table.name.clone(),
            name,
            holds,
        })
        .collect()
}

/// What the first column with this `name` or `table.name` holds.
pub fn look_up(columns: &[Column], parts: &[Ident]) -> Holds {
    let is_meant = |column: &&Column| match parts {
        [name] => same_name(&column.name, &name.value),
        [.., table, name] => {
            same_name(&column.name, &name.value) && same_name(&column.table, &table.value)
        }
        [] => false,
    };
    columns
        .iter()
        .find(is_meant)
        .map_or(Holds::Plain, |column| column.holds)
}

/// What each use of a column in one query holds, followed through its `WITH` clauses, subqueries
/// and aliases.
pub struct Uses<'a> {
    tables: &'a [Table],
    clauses: Vec<(String, Vec<Column>)>,
    /// By the address of the name in the query's syntax tree.
    found: HashMap<*const Ident, Holds>,
    followed: Vec<*const Query>,
}

impl<'a> Uses<'a> {
    pub fn of(query: &Query, tables: &'a [Table]) -> Result<Self> {
        let mut uses = Uses {
            tables,
            clauses: Vec::new(),
            found: HashMap::new(),
            followed: Vec::new(),
        };
        uses.query(query, &[])?;
        Ok(uses)
    }

    /// The expression must be a part of that query.
    pub fn holds(&self, expr: &Expr) -> Holds {
        holds(expr, &|parts| {
            self.found
                .get(&parts.as_ptr())
                .copied()
                .unwrap_or(Holds::Plain)
        })
    }

    /// Gives the query's own columns.
    fn query(&mut self, query: &Query, outer: &[Column]) -> Result<Vec<Column>> {
        self.followed.push(query);
        let in_sight = self.clauses.len();
        for clause in query.with.iter().flat_map(|with| &with.cte_tables) {
            let columns = aliased(self.query(&clause.query, outer)?, Some(&clause.alias));
            self.clauses
                .push((clause.alias.name.value.clone(), columns));
        }
        let (inputs, outputs) = self.body(&query.body, outer)?;
        self.note(&query.order_by, &[&inputs[..], &outputs].concat())?;
        self.clauses.truncate(in_sight);
        Ok(outputs)
    }

    /// Gives the columns that a body reads, and those that it makes. A set operation has those of
    /// its left side.
    fn body(&mut self, body: &SetExpr, outer: &[Column]) -> Result<(Vec<Column>, Vec<Column>)> {
        Ok(match body {
            SetExpr::Select(select) => self.select(select, outer)?,
            SetExpr::Query(query) => (Vec::new(), self.query(query, outer)?),
            SetExpr::SetOperation { left, right, .. } => {
                self.body(right, outer)?;
                (Vec::new(), self.body(left, outer)?.1)
            }
            _ => Default::default(),
        })
    }

    fn select(&mut self, select: &Select, outer: &[Column]) -> Result<(Vec<Column>, Vec<Column>)> {
        let mut inputs = Vec::new();
        for source in sources(select) {
            match source {
                TableFactor::Table { name, alias, .. } => {
                    inputs.extend(aliased(self.table(&table_name(name)), alias.as_ref()))
                }
                TableFactor::Derived {
                    subquery, alias, ..
                } => inputs.extend(aliased(self.query(subquery, outer)?, alias.as_ref())),
                _ => {}
            }
        }
        let mut outputs = Vec::new();
        for item in &select.projection {
            let named = |name: &str, expr: &Expr| Column {
                table: String::new(),
                name: name.to_owned(),
                holds: holds(expr, &|parts| look_up(&inputs, parts)),
            };
            match item {
                SelectItem::ExprWithAlias { expr, alias } => {
                    outputs.push(named(&alias.value, expr))
                }
                SelectItem::UnnamedExpr(expr) => {
                    outputs.push(named(
                        column_parts(expr)
                            .and_then(<[_]>::last)
                            .map_or("", |name| &name.value),
                        expr,
                    ));
                }
                SelectItem::QualifiedWildcard(
                    SelectItemQualifiedWildcardKind::ObjectName(table),
                    _,
                ) => {
                    outputs.extend(
                        inputs
                            .iter()
                            .filter(|column| same_name(&column.table, &table_name(table)))
                            .cloned(),
                    );
                }
                _ => outputs.extend(inputs.iter().cloned()),
            }
        }
        // In HAVING an alias comes first.
        self.note(&select.having, &[&outputs[..], &inputs, outer].concat())?;
        self.note(select, &[&inputs[..], &outputs, outer].concat())?;
        Ok((inputs, outputs))
    }

    fn table(&self, name: &str) -> Vec<Column> {
        let clause = self
            .clauses
            .iter()
            .rev()
            .find(|clause| same_name(&clause.0, name))
            .map(|clause| clause.1.clone());
        clause
            .or_else(|| {
                self.tables
                    .iter()
                    .find(|table| same_name(&table.name, name))
                    .map(columns_of)
            })
            .unwrap_or_default()
    }

    /// Looks up each name that has not been looked up yet. A subquery comes before its names, so
    /// they are found in it first.
    fn note(&mut self, clause: &impl Visit, columns: &[Column]) -> Result<()> {
        each_expr(clause, &mut |expr| {
            if let Expr::Subquery(query)
            | Expr::InSubquery {
                subquery: query, ..
            }
            | Expr::Exists {
                subquery: query, ..
            } = expr
                && !self.followed.contains(&std::ptr::from_ref(&**query))
            {
                self.query(query, columns)?;
            }
            if let Some(parts) = column_parts(expr) {
                self.found
                    .entry(parts.as_ptr())
                    .or_insert_with(|| look_up(columns, parts));
            }
            Ok(())
        })
    }
}

/// The columns under the names that `AS t(a, b)` gives.
fn aliased(mut columns: Vec<Column>, alias: Option<&TableAlias>) -> Vec<Column> {
    if let Some(alias) = alias {
        columns
            .iter_mut()
            .for_each(|column| column.table = alias.name.value.clone());
        columns
            .iter_mut()
            .zip(&alias.columns)
            .for_each(|(column, new)| column.name = new.name.value.clone());
    }
    columns
}
