//! What the binder has found in a statement.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::{Result, bail, ensure};
use sqlparser::ast::{Expr, Query};

use super::SqlTable;
use super::scope::{About, Named};
use crate::query::content::Content;
use crate::query::scalar::{Kind, Term};
use crate::query::syntax::{contains, function_name, is_one_of};

/// What has been found, by the address of each part of the syntax tree.
#[derive(Default)]
pub struct Bound {
    /// The term is a column or a constant that stands in for the expression.
    pub(super) expressions: HashMap<*const Expr, (Term, About)>,
    pub(super) results: HashMap<*const Query, QueryResult>,
    /// The selected expression that each use of an alias stands for.
    pub aliases: HashMap<*const Expr, *const Expr>,
    /// The expressions that a `UNION` or an `IN` matches with games, and that are spelled otherwise.
    pub to_respell: HashSet<*const Expr>,
    /// Each [`About::origin`] that the statement names.
    pub(super) named: BTreeSet<(usize, usize, usize)>,
    /// The columns of the queries around a subquery.
    pub(super) outer: Vec<Named>,
    pub(super) parameters: Vec<Content>,
}

pub struct QueryResult {
    /// A query's number is above those of all that it reads.
    pub number: usize,
    pub columns: Vec<Named>,
}

impl Bound {
    pub fn kind(&self, expr: &Expr) -> Kind {
        let found = self.expressions.get(&(expr as _));
        found.map_or(Kind::Null, |found| found.0.kind)
    }

    pub(super) fn about(&self, expr: &Expr) -> About {
        let found = self.expressions.get(&(expr as _));
        found.map_or_else(About::default, |found| found.1)
    }

    pub fn content(&self, expr: &Expr) -> Content {
        self.about(expr).content
    }

    pub fn result(&self, query: &Query) -> &QueryResult {
        &self.results[&(query as _)]
    }

    /// A row's images all count towards its `images`, but need not have its other cells.
    pub fn check_images(&self, query: &Query, tables: &[SqlTable]) -> Result<()> {
        let is_sum = |expr: &Expr| matches!(expr, Expr::Function(call) if is_one_of(&function_name(call), "sum fsum avg"));
        for &(scan, table, field) in &self.named {
            let table = &tables[table];
            let (fields, images) = (&table.fields, table.images.as_ref());
            let is_weighed =
                |it: &(usize, usize, usize)| it.0 == scan && fields[it.2].name == "images";
            let column = &fields[field].name;
            let differs = column != "images" && images.is_some_and(|it| !it.keeps(column));
            let remedy = match images.and_then(|it| it.mirror(column)) {
                Some(_) => format!("count the rows of {}_all", table.name),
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
        let contents = Vec::from_iter(columns.iter().map(|column| column.about.content));
        let common = common(&contents);
        for column in columns {
            if column.about.content.needs_respelling(common) {
                let name = &column.name;
                let Some(sources) = &column.sources else {
                    bail!(
                        "\"{name}\" is matched with games, so it needs a name in place of *, and ON in place of USING"
                    )
                };
                self.to_respell.extend(sources);
            }
        }
        Ok(common)
    }
}
