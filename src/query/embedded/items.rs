//! The columns that a `SELECT` lists.

use anyhow::{Result, bail, ensure};
use sqlparser::ast::{
    ExcludeSelectItem, Expr, RenameSelectItem, Select, SelectItem, SelectItemQualifiedWildcardKind,
    WildcardAdditionalOptions,
};

use super::Planner;
use super::scope::{Named, Scope};
use crate::query::scalar::{Datum, Term, TextFunction};
use crate::query::syntax::{column_parts, quoted_name, table_name, written_name};

impl Planner<'_> {
    /// A column is called by its alias, or by its own name, or else as it is written. No two have
    /// one name.
    pub(super) fn items(&mut self, select: &Select, scope: Scope<'_>) -> Result<Vec<Named>> {
        let mut items: Vec<Named> = Vec::new();
        let whole_row = || Vec::from_iter(scope.columns.iter().filter(|it| !it.is_merged).cloned());
        for (place, item) in select.projection.iter().enumerate() {
            match item {
                SelectItem::ExprWithAlias { expr, .. } | SelectItem::UnnamedExpr(expr) => {
                    // DuckDB lets an item use the aliases before it.
                    let in_sight = if self.is_only_binding { items.len() } else { 0 };
                    let term = self.term(expr, scope.with_aliases(&items[..in_sight]))?;
                    let column = Named {
                        item: Some(place),
                        ..self.selected_item(expr, term)
                    };
                    let own = column_parts(expr).and_then(|parts| scope.find(parts).ok());
                    let names = match item {
                        SelectItem::ExprWithAlias { alias, .. } => vec![alias.value.clone()],
                        _ => vec![own.unwrap_or(&column).name.clone(), expr.to_string()],
                    };
                    self.add(&mut items, column, &names)?;
                }
                SelectItem::Wildcard(options) => {
                    self.add_starred(&mut items, whole_row(), options, scope)?
                }
                SelectItem::QualifiedWildcard(
                    SelectItemQualifiedWildcardKind::ObjectName(table),
                    options,
                ) => {
                    let columns = scope.of_table(&table_name(table))?.into_iter().cloned();
                    self.add_starred(&mut items, columns.collect(), options, scope)?;
                }
                _ => bail!("{item} is not in this dialect of SQL"),
            }
        }
        // `FROM table` with no SELECT lists every column.
        if select.projection.is_empty() {
            self.add_starred(&mut items, whole_row(), &Default::default(), scope)?;
        }
        ensure!(!items.is_empty(), "the SELECT has no column");
        Ok(items)
    }

    pub(super) fn selected_item(&self, expr: &Expr, term: Term) -> Named {
        Named {
            sources: Some(vec![expr]),
            ..Named::new(&written_name(expr), term, self.bound.about(expr))
        }
    }

    /// Adds a column under the first of the names that is free. DuckDB needs none to be.
    fn add(&self, items: &mut Vec<Named>, column: Named, names: &[String]) -> Result<()> {
        let is_free = |name: &&String| items.iter().all(|item| item.name != **name);
        let taken = names.first().filter(|_| self.is_only_binding);
        let Some(name) = names.iter().find(is_free).or(taken) else {
            bail!("two columns are called {:?}; rename one with AS", names[0])
        };
        items.push(Named {
            table: None,
            name: name.clone(),
            is_merged: false,
            ..column
        });
        Ok(())
    }

    /// A column of `*` whose name is taken is called `name:table`.
    fn add_starred(
        &mut self,
        items: &mut Vec<Named>,
        mut columns: Vec<Named>,
        options: &WildcardAdditionalOptions,
        scope: Scope<'_>,
    ) -> Result<()> {
        ensure!(options.opt_alias.is_none(), "a * cannot have an alias");
        for column in &mut columns {
            let parts = column.table.iter().chain([&column.name]);
            column.starred = Some(Vec::from_iter(parts.map(|it| quoted_name(it))).join("."));
        }
        if let Some(like) = &options.opt_ilike {
            let matches = |name: &str| {
                TextFunction::LikeInAnyCase
                    .apply(&[name, &like.pattern].map(|text| Datum::Text(text.into())))
            };
            columns.retain(|column| matches(&column.name) == Datum::Bool(true));
        }
        for name in excluded(options) {
            let (table, name) = name
                .split_once('.')
                .map_or((None, &*name), |(table, name)| (Some(table), name));
            let is_meant = |column: &Named| {
                column.is_called(name) && table.is_none_or(|table| column.is_of(table))
            };
            ensure!(
                columns.iter().any(is_meant),
                "there is no column \"{name}\" to leave out of *"
            );
            let is_of_using = |column: &Named| column.is_merged && column.is_called(name);
            ensure!(
                table.is_none() || !scope.columns.iter().any(is_of_using),
                "\"{name}\" is a column of USING, so leave it out of * without a table's name"
            );
            columns.retain(|column| !is_meant(column));
        }
        for replaced in options.opt_replace.iter().flat_map(|it| &it.items) {
            let place = place(&columns, &replaced.column_name.value)?;
            let term = self.term(&replaced.expr, scope)?;
            let name = columns[place].name.clone();
            columns[place] = Named {
                name,
                ..self.selected_item(&replaced.expr, term)
            };
        }
        let renamed = match &options.opt_rename {
            None => &[],
            Some(RenameSelectItem::Single(one)) => std::slice::from_ref(one),
            Some(RenameSelectItem::Multiple(several)) => &several[..],
        };
        let places = renamed.iter().map(|it| place(&columns, &it.ident.value));
        let places: Vec<usize> = places.collect::<Result<_>>()?;
        for (place, rename) in places.into_iter().zip(renamed) {
            columns[place].name = rename.alias.value.clone();
        }
        for column in columns {
            let table = column.table.as_deref().unwrap_or_default();
            let names = [column.name.clone(), format!("{}:{table}", column.name)];
            self.add(items, column, &names)?;
        }
        Ok(())
    }
}

fn excluded(options: &WildcardAdditionalOptions) -> Vec<String> {
    let mut names = match &options.opt_exclude {
        None => Vec::new(),
        Some(ExcludeSelectItem::Single(name)) => vec![table_name(name)],
        Some(ExcludeSelectItem::Multiple(names)) => names.iter().map(table_name).collect(),
    };
    if let Some(except) = &options.opt_except {
        names.push(except.first_element.value.clone());
        names.extend(except.additional_elements.iter().map(|it| it.value.clone()));
    }
    names
}

fn place(columns: &[Named], name: &str) -> Result<usize> {
    let places = Vec::from_iter((0..columns.len()).filter(|&it| columns[it].is_called(name)));
    ensure!(
        places.len() == 1,
        "* must have exactly one column \"{name}\" to change"
    );
    Ok(places[0])
}
