//! What the names in an expression stand for.

use anyhow::{Error, Result, anyhow, bail, ensure};
use sqlparser::ast::{Expr, Ident, Value};

use crate::input::find_named;
use crate::query::content::Content;
use crate::query::scalar::Term;
use crate::query::syntax::{same_name, unnested};

/// A column of a `FROM` item, or of a `SELECT`.
#[derive(Clone)]
pub struct Named {
    pub table: Option<String>,
    pub name: String,
    pub term: Term,
    /// `USING` has merged it into a column further left, so it is found only under its table's
    /// name.
    pub is_merged: bool,
    pub about: About,
    /// The expressions that a `SELECT` or `VALUES` has for it, unless it comes from `*` or `FROM`.
    pub sources: Option<Vec<*const Expr>>,
    /// Its place among the items of its `SELECT`.
    pub item: Option<usize>,
    /// What `*` stands for here, as SQL.
    pub starred: Option<String>,
}

#[derive(Clone, Copy, Default)]
pub struct About {
    pub content: Content,
    /// For a stored column: which reading of a table it is from, and the places of the table and the
    /// field.
    pub origin: Option<(usize, usize, usize)>,
}

impl About {
    pub fn computed(content: Content) -> About {
        About {
            content,
            origin: None,
        }
    }
}

impl Named {
    pub fn new(name: &str, term: Term, about: About) -> Named {
        Named {
            table: None,
            name: name.to_owned(),
            term,
            is_merged: false,
            about,
            sources: None,
            item: None,
            starred: None,
        }
    }

    pub fn is_called(&self, name: &str) -> bool {
        same_name(&self.name, name)
    }

    pub fn is_of(&self, table: &str) -> bool {
        self.table.as_ref().is_some_and(|own| same_name(own, table))
    }
}

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub columns: &'a [Named],
    /// The columns of the query around an `EXISTS`.
    pub outer: &'a [Named],
    /// The selected columns, for a clause that may use their names.
    pub aliases: &'a [Named],
    /// In `HAVING`, the keys of the groups. There an alias comes before any column that is not a
    /// key.
    pub group_keys: Option<&'a [Term]>,
}

impl<'a> Scope<'a> {
    pub fn of(columns: &'a [Named]) -> Scope<'a> {
        Scope {
            columns,
            outer: &[],
            aliases: &[],
            group_keys: None,
        }
    }

    pub fn with_outer(self, outer: &'a [Named]) -> Scope<'a> {
        Scope { outer, ..self }
    }

    pub fn with_aliases(self, aliases: &'a [Named]) -> Scope<'a> {
        Scope { aliases, ..self }
    }

    pub fn for_groups(self, keys: &'a [Term]) -> Scope<'a> {
        let group_keys = Some(keys);
        Scope { group_keys, ..self }
    }

    pub fn for_single_rows(self) -> Scope<'a> {
        Scope {
            group_keys: None,
            ..self
        }
    }

    /// The column that `name` or `table.name` stands for.
    pub fn find(self, parts: &[Ident]) -> Result<&'a Named> {
        match parts {
            [name] => self.find_bare(&name.value),
            [table, name] => {
                let own = self.of_table(&table.value)?;
                only(own.iter().copied(), &name.value)?
                    .ok_or_else(|| unknown_column(own, &name.value))
            }
            _ => bail!("a column is written as name or as table.name"),
        }
    }

    pub fn find_bare(self, name: &str) -> Result<&'a Named> {
        let is_key = |term: &Term| self.group_keys.is_none_or(|keys| keys.contains(term));
        let is_meant = |column: &Named| column.is_called(name) && is_key(&column.term);
        let places = match self.columns.iter().any(is_meant) {
            true => [self.columns, self.aliases, self.outer],
            false => [self.aliases, self.columns, self.outer],
        };
        for columns in places {
            if let Some(found) = only(columns.iter().filter(|column| !column.is_merged), name)? {
                return Ok(found);
            }
        }
        Err(unknown_column(places.into_iter().flatten(), name))
    }

    pub fn of_table(self, table: &str) -> Result<Vec<&'a Named>> {
        for columns in [self.columns, self.outer] {
            let own = Vec::from_iter(columns.iter().filter(|column| column.is_of(table)));
            if !own.is_empty() {
                return Ok(own);
            }
        }
        let in_sight = self.columns.iter().chain(self.outer);
        let mut tables: Vec<&String> = in_sight.flat_map(|column| &column.table).collect();
        tables.dedup();
        Err(unknown("table", tables, table))
    }
}

/// The one column with this name, if there is any.
fn only<'a>(columns: impl Iterator<Item = &'a Named>, name: &str) -> Result<Option<&'a Named>> {
    let mut found = columns.filter(|column| column.is_called(name));
    let first = found.next();
    if found.next().is_some() {
        bail!("more than one column is called \"{name}\"; put its table's name before it");
    }
    Ok(first)
}

/// The place of the selected column that a key of `ORDER BY` is, by its name or its number.
pub fn selected(key: &Expr, items: &[Named]) -> Result<Option<usize>> {
    match unnested(key) {
        Expr::Identifier(name) => {
            let found = only(items.iter(), &name.value)?;
            Ok(found.and_then(|found| items.element_offset(found)))
        }
        Expr::Value(literal) if let Value::Number(number, _) = &literal.value => {
            let place = (0..items.len()).find(|place| number.parse() == Ok(place + 1));
            ensure!(place.is_some(), "no column number {number} is selected");
            Ok(place)
        }
        negative if negative.to_string().parse::<i64>().is_ok() => {
            bail!("no column number {negative} is selected")
        }
        _ => Ok(None),
    }
}

fn unknown_column<'a>(columns: impl IntoIterator<Item = &'a Named>, name: &str) -> Error {
    let names = columns.into_iter().map(|column| &column.name);
    unknown("column", names, name)
}

pub fn unknown<'a>(what: &str, known: impl IntoIterator<Item = &'a String>, name: &str) -> Error {
    let known = known.into_iter().map(|known| (known, ()));
    anyhow!(find_named(known, name, what, "").err().unwrap_or_default())
}
