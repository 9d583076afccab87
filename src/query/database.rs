//! Tables registered with polars, and queries run on its streaming engine.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use polars::prelude::{
    AnyValue, DataFrame, DataType, Engine, IntoLazy, LazyFrame, PlRefPath, PolarsError, ScanArgsParquet, Schema,
};
use polars::sql::SQLContext;

use super::Answer;
use super::guard::Checked;
use crate::input::find_named;
use crate::store::{Cell, Field, Type};

/// The column that [`Database::number_rows`] adds.
pub const ROW_NUMBER: &str = "row_in_files";

#[derive(Default)]
pub struct Database {
    tables: Vec<(String, LazyFrame)>,
    columns: Vec<&'static str>,
}

impl Database {
    /// Adds a table from its parts. With no parts it is empty, which is enough to check a query.
    pub fn add(&mut self, name: &str, fields: &[Field], parts: &[PathBuf]) -> Result<()> {
        let frame = if parts.is_empty() {
            let kind = |field: &Field| {
                [DataType::Boolean, DataType::Int64, DataType::Float64, DataType::String][field.kind as usize].clone()
            };
            DataFrame::empty_with_schema(&Schema::from_iter(
                fields.iter().map(|field| (field.name.into(), kind(field))),
            ))
            .lazy()
        } else {
            let path = |part: &PathBuf| {
                Ok(PlRefPath::new(
                    std::path::absolute(part)?.to_str().context("the folder's name is not valid Unicode")?,
                ))
            };
            let mut arguments = ScanArgsParquet { glob: false, ..Default::default() };
            arguments.hive_options.enabled = Some(false);
            LazyFrame::scan_parquet_files(parts.iter().map(path).collect::<Result<_>>()?, arguments)?
        };
        self.tables.push((name.to_owned(), frame));
        self.columns.extend(fields.iter().map(|field| field.name));
        Ok(())
    }

    /// Gives every table a column that counts its rows in the order of its files.
    pub fn number_rows(&mut self) {
        for (_, frame) in &mut self.tables {
            *frame = frame.clone().with_row_index(ROW_NUMBER, None);
        }
    }

    /// Whether every table that a query reads is here.
    pub fn covers(&self, sql: &str) -> bool {
        Checked::new(sql)
            .is_ok_and(|query| query.tables.iter().all(|name| self.tables.iter().any(|table| table.0 == *name)))
    }

    pub fn run(&self, sql: &str) -> Result<Answer> {
        self.execute(&Checked::new(sql)?)
    }

    /// Like [`Database::run`], but a query with no `ORDER BY` is sorted, so that it gives the same text every time.
    pub fn run_in_order(&self, sql: &str) -> Result<Answer> {
        let query = Checked::new(sql)?;
        self.execute(&query).map(|answer| if query.ordered { answer } else { answer.sorted() })
    }

    fn execute(&self, query: &Checked) -> Result<Answer> {
        for name in &query.tables {
            find_named(self.tables.iter().map(|table| (&table.0, ())), name, "table", "")
                .map_err(anyhow::Error::msg)?;
        }
        let collect = || {
            let mut context = SQLContext::new();
            self.tables.iter().for_each(|(name, frame)| context.register(name, frame.clone()));
            answer(context.execute(&query.sql)?.collect_with_engine(Engine::Streaming)?.unwrap_single())
        };
        let result = catch_unwind(AssertUnwindSafe(collect))
            .map_err(|_| anyhow!("the SQL engine cannot run this query; write it another way, or use DuckDB"))?;
        result.map_err(|error| self.explain(&error))
    }

    /// Polars' message without its query plan, and with a suggestion for a mistyped column.
    fn explain(&self, error: &PolarsError) -> anyhow::Error {
        let message = error.to_string();
        let first = message.split("\n\n").next().unwrap_or_default();
        let missing = first.split_once("unable to find column \"").and_then(|(_, rest)| rest.split_once('"'));
        let unknown = missing.and_then(|(name, valid)| {
            let valid = valid
                .split('"')
                .skip(1)
                .step_by(2)
                .chain(self.columns.iter().copied().filter(|_| !valid.contains('"')));
            find_named(valid.map(|column| (column, ())), name, "column", "").err()
        });
        // Some messages end in a dump of polars' syntax tree.
        let readable = first
            .split_once(" { ")
            .map_or(first.to_owned(), |(words, _)| format!("{words}…: polars does not support this SQL"));
        anyhow!(unknown.unwrap_or(readable))
    }
}

fn answer(frame: DataFrame) -> Result<Answer, PolarsError> {
    let (mut columns, mut series) = (Vec::new(), Vec::new());
    for column in frame.columns() {
        let (kind, stored) = match column.dtype() {
            DataType::Boolean => (Type::Bool, DataType::Boolean),
            other if other.is_integer() => (Type::Integer, DataType::Int128),
            other if other.is_float() || other.is_decimal() => (Type::Double, DataType::Float64),
            _ => (Type::Text, DataType::String),
        };
        columns.push((column.name().to_string(), kind));
        series.push(column.as_materialized_series().strict_cast(&stored)?.rechunk());
    }
    let cell = |value: AnyValue<'_>| match value {
        AnyValue::Boolean(flag) => Cell::Bool(flag),
        AnyValue::Int128(integer) => Cell::Integer(integer),
        AnyValue::Float64(double) => Cell::Double(double),
        other => other.get_str().map_or(Cell::Null, |text| Cell::Text(text.to_owned())),
    };
    Ok(Answer::new(columns, frame.height(), move |row| {
        series.iter().map(|column| column.get(row).map_or(Cell::Null, cell)).collect()
    }))
}
