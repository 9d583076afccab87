//! Tables registered with polars, and queries run on its streaming engine.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use polars::prelude::{
    AnyValue, DataFrame, DataType, Engine, IntoLazy, LazyFrame, PlRefPath, PolarsError, ScanArgsParquet, Schema,
};
use polars::sql::SQLContext;

use super::Answer;
use super::guard::{self, Checked};
use super::names::stored;
use super::stages::Names;
use crate::input::find_named;
use crate::store::{Cell, Field, Type};

/// The column that [`Database::number_rows`] adds.
pub const ROW_NUMBER: &str = "row_in_files";

const OF_EXISTS: &str =
    "the WHERE of an EXISTS may only equate its columns with outer ones, as a.x = b.y; filter in a WITH clause first";
const OF_JOINS: &str =
    "ON may only compare one table's columns with the other's, joined by AND; move the rest to WHERE";

/// Words in polars' messages that do not show the cause, and what to say in their place.
const ADVICE: [(&str, &str); 6] = [
    ("expression Exists", OF_EXISTS),
    ("no table or struct column", OF_EXISTS),
    ("join constraint", OF_JOINS),
    ("unsupported join condition", OF_JOINS),
    ("'#members'", "the SELECT inside IN must give exactly one column"),
    ("join keys don't match", "a join, IN, INTERSECT or EXCEPT compares columns of different types; CAST one of them"),
];

#[derive(Default)]
pub struct Database {
    /// Each table's name and columns, and in the same order its rows.
    tables: Vec<(String, Names)>,
    frames: Vec<LazyFrame>,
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
        self.tables.push((name.to_owned(), fields.iter().map(|field| field.name.to_owned()).collect()));
        self.frames.push(frame);
        Ok(())
    }

    /// Gives every table a column that counts its rows in the order of its files.
    pub fn number_rows(&mut self) {
        for frame in &mut self.frames {
            *frame = frame.clone().with_row_index(ROW_NUMBER, None);
        }
    }

    /// Whether every table that a query reads is here.
    pub fn covers(&self, sql: &str) -> bool {
        guard::tables(sql).is_ok_and(|read| read.iter().all(|name| self.tables.iter().any(|table| table.0 == *name)))
    }

    pub fn run(&self, sql: &str) -> Result<Answer> {
        self.execute(&Checked::new(sql, &self.tables)?)
    }

    /// Like [`Database::run`], but a query with no `ORDER BY` is sorted, so that it gives the same text every time.
    pub fn run_in_order(&self, sql: &str) -> Result<Answer> {
        let query = Checked::new(sql, &self.tables)?;
        self.execute(&query).map(|answer| if query.ordered { answer } else { answer.sorted() })
    }

    fn execute(&self, query: &Checked) -> Result<Answer> {
        let collect = || {
            let mut context = SQLContext::new();
            for ((name, _), frame) in self.tables.iter().zip(&self.frames) {
                context.register(&stored(name), frame.clone());
            }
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
            let valid = valid.split('"').skip(1).step_by(2).chain(
                self.tables.iter().flat_map(|table| &table.1).map(String::as_str).filter(|_| !valid.contains('"')),
            );
            find_named(valid.map(|column| (column, ())), name, "column", "").err()
        });
        if let Some((_, advice)) = ADVICE.iter().find(|(sign, _)| first.contains(sign)) {
            return anyhow!(*advice);
        }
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
