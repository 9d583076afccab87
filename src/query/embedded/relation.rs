//! The rows at one step of a plan, and the result of a query.

use anyhow::{Result, ensure};
use polars::prelude::{Expr, LazyFrame};
use sqlparser::ast::TableAlias;

use super::scope::Named;
use super::series::column;
use crate::query::scalar::{ColumnId, Term};

#[derive(Clone, Default)]
pub struct Frame {
    pub frame: LazyFrame,
    /// A plan always has at least one.
    pub ids: Vec<ColumnId>,
    /// Whether the rows are in the order of the files or of a sort.
    pub keeps_order: bool,
    /// How many tables the plan reads, counting a `WITH` clause's at each use.
    pub reads: usize,
}

impl Frame {
    /// The rows of one table, whose columns have no numbers yet.
    pub fn read_from(frame: LazyFrame) -> Frame {
        Frame {
            frame,
            ids: Vec::new(),
            keeps_order: true,
            reads: 1,
        }
    }

    pub fn change(&mut self, step: impl FnOnce(LazyFrame) -> LazyFrame) {
        self.frame = step(std::mem::take(&mut self.frame));
    }

    /// Whether the term can be computed from these rows alone.
    pub fn covers(&self, term: &Term) -> bool {
        term.columns().iter().all(|id| self.ids.contains(id))
    }

    /// Keeps these columns alone, and one row for each combination of their values.
    pub fn keep_distinct(&mut self, ids: &[ColumnId]) {
        let mut ids = ids.to_vec();
        ids.sort();
        ids.dedup();
        let keys: Vec<Expr> = ids.iter().copied().map(column).collect();
        self.change(|frame| frame.group_by(keys).agg([]));
        self.ids = ids;
        self.keeps_order = false;
    }
}

/// The result of a query. Its rows have exactly the named columns, in order.
#[derive(Clone)]
pub struct Subresult {
    pub rows: Frame,
    pub columns: Vec<Named>,
}

impl Subresult {
    /// Gives the first columns the names in `AS t(a, b)`.
    pub fn rename(&mut self, alias: &TableAlias) -> Result<()> {
        ensure!(
            alias.columns.len() <= self.columns.len(),
            "{} names more columns than it has",
            alias.name
        );
        for (own, new) in self.columns.iter_mut().zip(&alias.columns) {
            own.name = new.name.value.clone();
        }
        Ok(())
    }
}
