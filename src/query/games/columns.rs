//! Which expressions are games. This goes by names alone, so that it also serves SQL that only DuckDB can run.

use anyhow::Result;
use sqlparser::ast::{Expr, Ident, Query, SelectItem, TableFactor};

use crate::query::Table;
use crate::query::syntax::{
    arguments, column_parts, each_query, function_name, same_name, selects, sources, table_name, unnested,
};
use crate::store::Holds;

pub struct GameColumns<'a> {
    /// Each stored table that is read, under the name that it has there.
    tables: Vec<(String, &'a Table)>,
    aliases: Vec<(String, Holds)>,
}

impl<'a> GameColumns<'a> {
    pub fn of_table(table: &'a Table) -> Self {
        GameColumns { tables: vec![(table.name.clone(), table)], aliases: Vec::new() }
    }

    pub fn of_query(query: &Query, stored: &'a [Table]) -> Result<Self> {
        let mut columns = GameColumns { tables: Vec::new(), aliases: Vec::new() };
        let mut aliased: Vec<(Expr, Ident)> = Vec::new();
        each_query(query, &mut |query| {
            for select in selects(&query.body) {
                for source in sources(select) {
                    if let TableFactor::Table { name, alias, .. } = source
                        && let Some(table) = stored.iter().find(|table| same_name(&table.name, &table_name(name)))
                    {
                        columns
                            .tables
                            .push((alias.as_ref().map_or(&table.name, |alias| &alias.name.value).clone(), table));
                    }
                }
                for item in &select.projection {
                    if let SelectItem::ExprWithAlias { expr, alias } = item {
                        aliased.push((expr.clone(), alias.clone()));
                    }
                }
            }
            Ok(())
        })?;
        // One alias may name another, in either order.
        while let Some(place) = aliased.iter().position(|(expr, _)| columns.holds(expr) != Holds::Plain) {
            let (expr, alias) = aliased.swap_remove(place);
            columns.aliases.push((alias.value, columns.holds(&expr)));
        }
        Ok(columns)
    }

    /// A column holds what its field says. A choice among expressions holds games if any of them does.
    pub fn holds(&self, expr: &Expr) -> Holds {
        let choices: Vec<&Expr> = match unnested(expr) {
            Expr::Case { conditions, else_result, .. } => {
                conditions.iter().map(|when| &when.result).chain(else_result.as_deref()).collect()
            }
            Expr::Function(function) => match function_name(function).as_str() {
                "coalesce" | "ifnull" | "if" | "greatest" | "least" => arguments(function),
                "nullif" | "min" | "max" | "any_value" | "lag" | "lead" => {
                    arguments(function).into_iter().take(1).collect()
                }
                _ => Vec::new(),
            },
            other => return column_parts(other).map_or(Holds::Plain, |parts| self.column(parts)),
        };
        choices
            .into_iter()
            .map(|choice| self.holds(choice))
            .find(|&holds| holds != Holds::Plain)
            .unwrap_or(Holds::Plain)
    }

    /// A name that several tables have is a game only if it is one in all of them.
    fn column(&self, parts: &[Ident]) -> Holds {
        let Some((name, qualifiers)) = parts.split_last() else { return Holds::Plain };
        let is_meant =
            |table: &&(String, &Table)| qualifiers.iter().any(|qualifier| same_name(&qualifier.value, &table.0));
        let is_qualified = self.tables.iter().any(|table| is_meant(&table));
        let tables = self.tables.iter().filter(|table| !is_qualified || is_meant(table));
        let fields = tables.flat_map(|(_, table)| &table.fields).map(|field| (field.name, field.holds));
        let aliases = self.aliases.iter().filter(|_| !is_qualified).map(|(alias, holds)| (alias.as_str(), *holds));
        let mut found = fields.chain(aliases).filter(|column| same_name(column.0, &name.value)).map(|column| column.1);
        let first = found.next().unwrap_or(Holds::Plain);
        if found.all(|other| other == first) { first } else { Holds::Plain }
    }
}
