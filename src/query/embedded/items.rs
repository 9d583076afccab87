//! The columns that a `SELECT` lists.

use anyhow::{Context, Result, bail, ensure};
use sqlparser::ast::{
    ExcludeSelectItem, RenameSelectItem, Select, SelectItem, SelectItemQualifiedWildcardKind,
    WildcardAdditionalOptions,
};

use super::Planner;
use super::scope::{Named, Scope};
use crate::query::scalar::{Datum, Term, TextFunction};
use crate::query::syntax::{column_parts, same_name, table_name};

impl Planner<'_> {
    /// A column is called by its alias, or by its own name, or else as it is written. No two have
    /// one name.
    pub(super) fn items(&mut self, select: &Select, scope: Scope<'_>) -> Result<Vec<Named>> {
        let mut items: Vec<Named> = Vec::new();
        for item in &select.projection {
            match item {
                SelectItem::ExprWithAlias { expr, alias } => {
                    add(&mut items, self.term(expr, scope)?, &[&alias.value])?
                }
                SelectItem::UnnamedExpr(expr) => {
                    let written = expr.to_string();
                    let own = column_parts(expr)
                        .map(|parts| scope.find(parts))
                        .transpose()?;
                    add(
                        &mut items,
                        self.term(expr, scope)?,
                        &[own.map_or(&written, |own| &own.name), &written],
                    )?;
                }
                SelectItem::Wildcard(options) => {
                    let columns = scope
                        .columns
                        .iter()
                        .filter(|column| !column.is_merged)
                        .cloned()
                        .collect();
                    self.add_starred(&mut items, columns, options, scope)?;
                }
                SelectItem::QualifiedWildcard(
                    SelectItemQualifiedWildcardKind::ObjectName(table),
                    options,
                ) => {
                    let columns = scope
                        .of_table(&table_name(table))?
                        .into_iter()
                        .cloned()
                        .collect();
                    self.add_starred(&mut items, columns, options, scope)?;
                }
                _ => bail!("{item} is not in this dialect of SQL"),
            }
        }
        // `FROM table` with no SELECT lists every column.
        if select.projection.is_empty() {
            let columns = scope
                .columns
                .iter()
                .filter(|column| !column.is_merged)
                .cloned()
                .collect();
            self.add_starred(
                &mut items,
                columns,
                &WildcardAdditionalOptions::default(),
                scope,
            )?;
        }
        ensure!(!items.is_empty(), "the SELECT has no column");
        Ok(items)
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
                same_name(&column.name, name) && table.is_none_or(|table| column.is_of(table))
            };
            ensure!(
                columns.iter().any(is_meant),
                "there is no column \"{name}\" to leave out of *"
            );
            ensure!(
                table.is_none()
                    || !scope
                        .columns
                        .iter()
                        .any(|column| column.is_merged && same_name(&column.name, name)),
                "\"{name}\" is a column of USING, so leave it out of * without a table's name"
            );
            columns.retain(|column| !is_meant(column));
        }
        for replaced in options
            .opt_replace
            .iter()
            .flat_map(|replace| &replace.items)
        {
            let place = place(&columns, &replaced.column_name.value)?;
            columns[place].term = self.term(&replaced.expr, scope)?;
        }
        let renamed = match &options.opt_rename {
            None => &[],
            Some(RenameSelectItem::Single(one)) => std::slice::from_ref(one),
            Some(RenameSelectItem::Multiple(several)) => &several[..],
        };
        let places: Vec<usize> = renamed
            .iter()
            .map(|rename| place(&columns, &rename.ident.value))
            .collect::<Result<_>>()?;
        for (place, rename) in places.into_iter().zip(renamed) {
            columns[place].name = rename.alias.value.clone();
        }
        for column in columns {
            let qualified = format!("{}:{}", column.name, column.table.unwrap_or_default());
            add(items, column.term, &[&column.name, &qualified])?;
        }
        Ok(())
    }
}

/// Adds a column under the first of the names that is free.
fn add(items: &mut Vec<Named>, term: Term, names: &[&String]) -> Result<()> {
    let name = names
        .iter()
        .find(|&&name| items.iter().all(|item| item.name != *name));
    let name =
        name.with_context(|| format!("two columns are called {:?}; rename one with AS", names[0]))?;
    items.push(Named {
        table: None,
        name: (*name).clone(),
        term,
        is_merged: false,
    });
    Ok(())
}

fn excluded(options: &WildcardAdditionalOptions) -> Vec<String> {
    let mut names = match &options.opt_exclude {
        None => Vec::new(),
        Some(ExcludeSelectItem::Single(name)) => vec![table_name(name)],
        Some(ExcludeSelectItem::Multiple(names)) => names.iter().map(table_name).collect(),
    };
    let excepted = options.opt_except.iter().flat_map(|except| {
        [&except.first_element]
            .into_iter()
            .chain(&except.additional_elements)
    });
    names.extend(excepted.map(|name| name.value.clone()));
    names
}

fn place(columns: &[Named], name: &str) -> Result<usize> {
    let places: Vec<usize> = (0..columns.len())
        .filter(|&place| same_name(&columns[place].name, name))
        .collect();
    ensure!(
        places.len() == 1,
        "* must have exactly one column \"{name}\" to change"
    );
    Ok(places[0])
}
