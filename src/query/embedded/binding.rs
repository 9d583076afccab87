//! Binding a statement without planning it, to learn what each of its expressions holds.
//!
//! Names are looked up just as they are for a plan. But an operation need not be in the dialect: one
//! that is not has the type of a bare `NULL`.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::{Context, Result, bail, ensure};
use sqlparser::ast::{Expr, OrderByExpr, Query, Select, Value};

use super::queries::Relation;
use super::scope::{About, Named, Scope};
use super::{Planner, Table};
use crate::query::dialect;
use crate::query::games::{Calls, Content};
use crate::query::scalar::{Kind, Term};
use crate::query::syntax::{
    column_parts, contains, each_at_depth, each_query, function_name, is_aggregate, is_one_of,
};

/// What has been found, by the address of each part of the syntax tree.
#[derive(Default)]
pub struct Bound {
    /// The term is a column or a constant that stands in for the expression.
    expressions: HashMap<*const Expr, (Term, About)>,
    pub(super) results: HashMap<*const Query, QueryResult>,
    /// The selected expression that each use of an alias stands for.
    pub aliases: HashMap<*const Expr, *const Expr>,
    /// The expressions that a `UNION` or an `IN` matches with games, and that are spelled otherwise.
    pub to_respell: HashSet<*const Expr>,
    /// Each [`About::origin`] that the statement names.
    pub(super) named: BTreeSet<(usize, usize, usize)>,
    /// The columns of the queries around a subquery.
    outer: Vec<Named>,
    parameters: Vec<Content>,
}

pub struct QueryResult {
    /// A query's number is above those of all that it reads.
    pub number: usize,
    pub columns: Vec<Named>,
}

impl Bound {
    pub fn of(query: &Query, tables: &[Table], parameters: &[Content]) -> Result<Bound> {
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

    pub fn kind(&self, expr: &Expr) -> Kind {
        self.expressions
            .get(&(expr as _))
            .map_or(Kind::Null, |found| found.0.kind)
    }

    pub(super) fn about(&self, expr: &Expr) -> About {
        self.expressions
            .get(&(expr as _))
            .map_or_else(About::default, |found| found.1)
    }

    pub fn content(&self, expr: &Expr) -> Content {
        self.about(expr).content
    }

    pub fn result(&self, query: &Query) -> &QueryResult {
        &self.results[&(query as _)]
    }

    /// A row's images all count towards its `images`, but need not have its other cells.
    pub fn check_images(&self, query: &Query, tables: &[Table]) -> Result<()> {
        let is_sum = |expr: &Expr| matches!(expr, Expr::Function(call) if is_one_of(&function_name(call), "sum fsum avg"));
        for &(scan, table, field) in &self.named {
            let Table {
                name,
                fields,
                images,
                ..
            } = &tables[table];
            let is_weighed =
                |it: &(usize, usize, usize)| it.0 == scan && fields[it.2].name == "images";
            let column = &fields[field].name;
            let differs = column != "images" && images.as_ref().is_some_and(|it| !it.keeps(column));
            let remedy = match images.as_ref().and_then(|it| it.mirror(column)) {
                Some(_) => format!("count the rows of {name}_all"),
                None => "count the stored rows, or list each image in a table".to_owned(),
            };
            ensure!(
                !(differs && self.named.iter().any(is_weighed) && contains(query, is_sum)),
                "a sum of \"images\" would be wrong here, since a region's images may differ in \"{column}\"; {remedy}"
            );
        }
        Ok(())
    }

    /// Gives the content that `common` finds for these columns, and notes what must be respelled.
    pub(super) fn match_up(
        &mut self,
        columns: &[&Named],
        common: fn(&[Content]) -> Content,
    ) -> Result<Content> {
        let common = common(&Vec::from_iter(
            columns.iter().map(|column| column.about.content),
        ));
        for column in columns
            .iter()
            .filter(|it| it.about.content.needs_respelling(common))
        {
            let name = &column.name;
            self.to_respell.extend(column.sources.as_ref().with_context(|| {
                format!("\"{name}\" is matched with games, so it needs a name in place of *, and ON in place of USING")
            })?);
        }
        Ok(common)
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
                let has_games = row.iter().any(|it| it.about.content.has_games());
                let content = if has_games {
                    Content::Within
                } else {
                    Content::Plain
                };
                (
                    self.unplanned_column(Kind::Null),
                    About {
                        content,
                        origin: None,
                    },
                )
            }
            Some(parts) => {
                let column = Scope {
                    outer: &self.bound.outer,
                    ..scope
                }
                .find(parts)?
                .clone();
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
                let place = name[1..]
                    .parse::<usize>()
                    .ok()
                    .and_then(|number| number.checked_sub(1));
                content = place
                    .and_then(|it| self.bound.parameters.get(it).copied())
                    .unwrap_or_default();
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
        Ok((
            term,
            About {
                content,
                origin: None,
            },
        ))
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
    ) -> Result<Relation> {
        let columns = self.input(&select.from)?.columns;
        let items = self.items(select, Scope::of(&columns))?;
        let scope = Scope {
            aliases: &items,
            ..Scope::of(&columns)
        };
        let keys = self.group_keys(&select.group_by, scope)?;
        if let Some(having) = &select.having {
            self.bind(
                having,
                Scope {
                    group_keys: Some(&keys),
                    ..scope
                },
            )?;
        }
        each_at_depth(select, 0, &mut |expr| self.bind(expr, scope).map(drop))?;
        self.sort_keys(order_by, scope)?;
        Ok(self.unplanned(items))
    }
}
