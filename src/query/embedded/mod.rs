//! The embedded engine. A query in the dialect becomes a polars plan, step by step.
//!
//! Polars' own reading of SQL is not used, since it confuses columns that share a name. Here each
//! name is looked up once, by SQL's rules, and every column of every step gets a number of its own.

mod binding;
mod bound;
mod casts;
mod expressions;
mod from;
mod groups;
mod items;
mod joins;
mod queries;
mod relation;
mod rows;
mod scope;
mod select;
mod series;
mod subqueries;
mod windows;

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, anyhow};
use polars::prelude::{DataFrame, DataType, Engine, LazyFrame};
use sqlparser::ast::{Expr, Query};

use super::calls::Calls;
use super::scalar::Kind;
use super::{Answer, SqlTable, dialect};
use crate::store::{Cell, Type};
use relation::Subresult;
use scope::Scope;

pub use bound::Bound;
pub use scope::{Named, selected};

/// The rows of an answer are turned into cells this many at a time.
const ROWS_AT_ONCE: usize = 4096;

/// The state of planning one query.
struct Planner<'a> {
    tables: &'a [SqlTable],
    /// The `WITH` clauses in sight, innermost last.
    clauses: Vec<(String, Subresult)>,
    /// How polars holds each column, by its number.
    storage: Vec<DataType>,
    has_rounded_sums: bool,
    /// The rows of the largest stored table that is read.
    largest_table: u64,
    calls: Calls,
    /// Whether it only fills in `bound`, for a statement in which games are still games.
    is_only_binding: bool,
    bound: Bound,
}

impl<'a> Planner<'a> {
    fn new(tables: &'a [SqlTable], calls: &Calls) -> Planner<'a> {
        Planner {
            tables,
            clauses: Vec::new(),
            storage: Vec::new(),
            has_rounded_sums: false,
            largest_table: 0,
            calls: calls.clone(),
            is_only_binding: false,
            bound: Bound::default(),
        }
    }
}

/// An expression as an argument of a function of games, if it is a constant other than null.
pub fn constant_argument(expr: &Expr, calls: &Calls) -> Option<String> {
    dialect::check(expr).ok()?;
    let term = Planner::new(&[], calls).term(expr, Scope::of(&[])).ok()?;
    term.folded().ok()?.as_constant()?.as_argument(term.kind)
}

/// A query that is ready to run.
pub struct QueryPlan {
    frame: LazyFrame,
    columns: Vec<(String, Kind)>,
    /// Whether the rows come in the order of the files or of a sort, as they do in DuckDB too.
    pub keeps_order: bool,
    pub largest_table: u64,
    /// Whether a sum is rounded as it grows, so that its last digits depend on the order of the
    /// rows.
    pub has_rounded_sums: bool,
}

impl QueryPlan {
    /// The query must be in the dialect, and a game in it must be only its text.
    pub fn new(query: &Query, tables: &[SqlTable], calls: &Calls) -> Result<QueryPlan> {
        let mut planner = Planner::new(tables, calls);
        let Subresult { rows, columns } = planner.query(query)?;
        let columns = columns.into_iter().map(|it| (it.name, it.term.kind));
        Ok(QueryPlan {
            frame: rows.frame,
            columns: columns.collect(),
            keeps_order: rows.keeps_order,
            largest_table: planner.largest_table,
            has_rounded_sums: planner.has_rounded_sums,
        })
    }

    pub fn columns(&self) -> Vec<(String, Type)> {
        let shown = |(name, kind): &(String, Kind)| (name.clone(), kind.shown_as());
        self.columns.iter().map(shown).collect()
    }

    pub fn run(&self) -> Result<Answer> {
        let collect = || self.frame.clone().collect_with_engine(Engine::Streaming);
        let result = catch_unwind(AssertUnwindSafe(collect)).map_err(|_| {
            anyhow!("polars cannot run this query; write it another way, or use --engine duckdb")
        })?;
        // What follows the first paragraph of a message is polars' plan.
        let brief = |message: &str| anyhow!("{}", message.split("\n\n").next().unwrap_or_default());
        let result = result.map_err(|error| brief(&error.to_string()))?;
        let frame = result.unwrap_single();
        let kinds: Vec<Kind> = self.columns.iter().map(|column| column.1).collect();
        Ok(Answer::new(self.columns(), frame.height(), move || {
            let (frame, kinds) = (frame.clone(), kinds.clone());
            let starts = (0..frame.height()).step_by(ROWS_AT_ONCE);
            let batch = move |start: usize| cells(&frame.slice(start as i64, ROWS_AT_ONCE), &kinds);
            Box::new(starts.flat_map(batch))
        }))
    }
}

fn cells(frame: &DataFrame, kinds: &[Kind]) -> Vec<Vec<Cell>> {
    let mut rows = vec![Vec::new(); frame.height()];
    for (column, &kind) in frame.columns().iter().zip(kinds) {
        let data = series::read(column.as_materialized_series());
        for (row, datum) in rows.iter_mut().zip(data) {
            row.push(datum.into_cell(kind));
        }
    }
    rows
}
