//! A dataset's tables, and the choice of the engine that answers a query on them.

use std::path::PathBuf;

use anyhow::{Context, Error, Result, anyhow, bail};
use sqlparser::ast::{Query, SelectItem, TableFactor};

use super::calls::Calls;
use super::duckdb::{self, DuckDb, HOW_TO_INSTALL, NoDuckDb};
use super::embedded::QueryPlan;
use super::games::rewritten;
use super::statement::{has_order_by, may_round, parse_query, with_ties_broken};
use super::syntax::{column_parts, each_query, same_name, selects, sources, table_name};
use super::{Answer, SqlTable, agreement, clauses, dialect};
use crate::store::{DataError, Type};

/// Unoptimised polars needs far more stack to plan a query than a thread usually has.
pub const STACK_BYTES: usize = 256 << 20;

/// From about this many rows on, DuckDB gains more than it takes to start.
const LARGE_TABLE: u64 = 500_000;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum SqlEngine {
    /// Polars; or DuckDB, if it is installed, for SQL outside the dialect and for questions on
    /// large tables
    Auto,
    /// The embedded engine alone
    Polars,
    /// The duckdb program on the PATH
    Duckdb,
    /// Each of the two, failing on any difference
    Both,
}

pub struct Database {
    pub tables: Vec<SqlTable>,
    /// The folder that holds the tables' parts, unless they are all empty.
    folder: Option<PathBuf>,
    engine: SqlEngine,
}

/// A query in which a game is only its text, with its plan if polars accepts it.
struct Prepared {
    sql: String,
    plan: Result<QueryPlan, NotAccepted>,
    calls: Calls,
}

/// Why polars does not accept a query.
enum NotAccepted {
    OutsideDialect(Error),
    /// It may be wrong in any dialect, and then this message is the more helpful.
    Mistake(Error),
}

impl Database {
    /// Each table's view comes with it, unless another table has that name.
    pub fn new(
        engine: SqlEngine,
        mut tables: Vec<SqlTable>,
        folder: Option<PathBuf>,
    ) -> Result<Database> {
        if matches!(engine, SqlEngine::Duckdb | SqlEngine::Both) && !duckdb::is_installed() {
            return Err(anyhow!("this --engine needs DuckDB; {HOW_TO_INSTALL}"));
        }
        let mut views = Vec::from_iter(tables.iter().filter_map(SqlTable::view_of_all));
        views.retain(|view| tables.iter().all(|it| !same_name(&it.name, &view.name)));
        tables.extend(views);
        Ok(Database {
            tables,
            folder,
            engine,
        })
    }

    /// Whether every table that a query reads is here.
    pub fn covers(&self, sql: &str) -> bool {
        let Ok(query) = parse_query(sql) else {
            return self.columns(sql).is_ok();
        };
        let mut known: Vec<String> = self.tables.iter().map(|table| table.name.clone()).collect();
        let mut read = Vec::new();
        let walk = each_query(&query, &mut |query| {
            for clause in query.with.iter().flat_map(|with| &with.cte_tables) {
                known.push(clause.alias.name.value.clone());
            }
            for source in selects(&query.body).into_iter().flat_map(sources) {
                if let TableFactor::Table {
                    name, args: None, ..
                } = source
                {
                    read.push(table_name(name));
                }
            }
            Ok(())
        });
        let is_known = |name: &String| known.iter().any(|known| same_name(known, name));
        walk.is_ok() && read.iter().all(is_known)
    }

    /// Checks a query, and gives the columns of its answer.
    pub fn columns(&self, sql: &str) -> Result<Vec<(String, Type)>> {
        let prepared = self.prepare(sql)?;
        match &prepared.plan {
            Ok(plan) => Ok(plan.columns()),
            Err(refusal) => Ok(self.hand_over(&prepared, refusal, true)?.columns),
        }
    }

    /// Answers a question that is asked once. Over a large table, that is worth starting DuckDB
    /// for.
    pub fn run(&self, sql: &str) -> Result<Answer> {
        self.answer(sql, LARGE_TABLE)
    }

    /// Answers a query of a report, which is sorted if it has no `ORDER BY`. It stays with polars
    /// wherever it can.
    pub fn run_for_report(&self, sql: &str) -> Result<Answer> {
        let answer = self.answer(sql, u64::MAX)?;
        match has_order_by(sql) {
            true => Ok(answer),
            false => Ok(answer.sorted()),
        }
    }

    fn answer(&self, sql: &str, large_table: u64) -> Result<Answer> {
        let mut answer = self.engines_answer(sql, large_table)?;
        answer.may_be_rounded = may_round(sql);
        Ok(answer)
    }

    fn engines_answer(&self, sql: &str, large_table: u64) -> Result<Answer> {
        let prepared = self.prepare(sql)?;
        let plan = match &prepared.plan {
            Ok(plan) => plan,
            Err(refusal) => return self.hand_over(&prepared, refusal, false),
        };
        let in_polars = || loop {
            let answer = plan.run();
            if !prepared.calls.settle_ranks()? {
                return answer;
            }
        };
        let in_duckdb = || -> Result<Answer> {
            let mut answer = self.duckdb(&prepared).run(false)?;
            if answer.columns.len() == plan.columns().len() {
                answer.columns = plan.columns();
            }
            Ok(answer)
        };
        match self.engine {
            SqlEngine::Duckdb => in_duckdb().context("DuckDB"),
            SqlEngine::Auto if plan.largest_table >= large_table => match in_duckdb() {
                Err(error) if error.is::<NoDuckDb>() => {
                    let mut answer = in_polars()?;
                    let warning = format!("polars answered, since DuckDB could not: {error}");
                    if duckdb::is_installed() {
                        answer.warnings.push(warning);
                    }
                    Ok(answer)
                }
                answer => answer.context("DuckDB"),
            },
            SqlEngine::Auto | SqlEngine::Polars => in_polars(),
            SqlEngine::Both => {
                let mut ours = in_polars()?;
                let theirs = in_duckdb().map_err(|error| match error.is::<NoDuckDb>() {
                    true => error,
                    false => anyhow!(DataError(format!(
                        "the engines differ: polars answers, and DuckDB says: {error:#}"
                    ))),
                })?;
                let warning = agreement::check(&ours, &theirs, plan.has_rounded_sums)?;
                ours.warnings.extend(warning);
                Ok(ours)
            }
        }
    }

    fn prepare(&self, written: &str) -> Result<Prepared> {
        let calls = Calls::default();
        let mut sql = rewritten(written, &self.tables, &[], &calls)?.sql;
        let plan = self.plan(written, &mut sql, &calls);
        Ok(Prepared { sql, plan, calls })
    }

    /// The dialect is that of the query as it was written. `sql` gets the keys that break its ties.
    fn plan(
        &self,
        written: &str,
        sql: &mut String,
        calls: &Calls,
    ) -> Result<QueryPlan, NotAccepted> {
        let query = parse_query(written).map_err(NotAccepted::Mistake)?;
        dialect::check(&*query)
            .and_then(|()| clauses::check(&query))
            .map_err(NotAccepted::OutsideDialect)?;
        let planned = || {
            let query = match sql.as_str() == written {
                true => query,
                false => parse_query(sql)?,
            };
            let plan = QueryPlan::new(&query, &self.tables, calls)?;
            if plan.keeps_order && query.order_by.is_none() {
                return Ok(plan);
            }
            *sql = with_ties_broken(sql, &query, plan.columns().len());
            QueryPlan::new(&*parse_query(sql)?, &self.tables, calls)
        };
        planned().map_err(NotAccepted::Mistake)
    }

    fn duckdb<'a>(&'a self, prepared: &'a Prepared) -> DuckDb<'a> {
        DuckDb {
            sql: &prepared.sql,
            tables: &self.tables,
            folder: self.folder.as_deref(),
            calls: &prepared.calls,
        }
    }

    /// Gives DuckDB a query that polars has refused.
    fn hand_over(
        &self,
        prepared: &Prepared,
        refusal: &NotAccepted,
        only_columns: bool,
    ) -> Result<Answer> {
        let (NotAccepted::OutsideDialect(reason) | NotAccepted::Mistake(reason)) = refusal;
        let for_the_rest = |remedy: &str| {
            anyhow!("{reason:#}\nPolars runs only a part of DuckDB's SQL. For the rest, {remedy}")
        };
        let answer = match self.engine {
            SqlEngine::Both => bail!("{reason:#}\n--engine both needs SQL that polars can run too"),
            _ if !duckdb::is_installed() => return Err(for_the_rest(HOW_TO_INSTALL)),
            SqlEngine::Polars => return Err(for_the_rest("use --engine duckdb")),
            SqlEngine::Auto | SqlEngine::Duckdb => self.duckdb(prepared).run(only_columns),
        };
        let mut answer = answer.map_err(|error| match refusal {
            NotAccepted::OutsideDialect(_) => error.context("DuckDB"),
            NotAccepted::Mistake(_) => {
                anyhow!("{reason:#}\nDuckDB cannot run it either: {error:#}")
            }
        })?;
        if let Ok(query) = parse_query(&prepared.sql) {
            name_as_written(&query, &mut answer.columns);
        }
        Ok(answer)
    }
}

/// Calls each computed column that has no alias by its own text, as the dialect does: `COUNT(*)`,
/// not `count_star()`.
fn name_as_written(query: &Query, columns: &mut [(String, Type)]) {
    let Some(&select) = selects(&query.body).first() else {
        return;
    };
    let items = &select.projection;
    let is_single = |item: &SelectItem| {
        matches!(
            item,
            SelectItem::UnnamedExpr(_) | SelectItem::ExprWithAlias { .. }
        )
    };
    if items.len() != columns.len() || !items.iter().all(is_single) {
        return;
    }
    for (place, item) in items.iter().enumerate() {
        let SelectItem::UnnamedExpr(expr) = item else {
            continue;
        };
        let is_free = |name: &str| columns.iter().all(|column| column.0 != name);
        let own = column_parts(expr).and_then(<[_]>::last);
        let keeps_its_name = own.is_some_and(|own| same_name(&own.value, &columns[place].0));
        if !keeps_its_name && is_free(&expr.to_string()) {
            columns[place].0 = expr.to_string();
        }
    }
}
