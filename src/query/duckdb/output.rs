//! Reading what DuckDB's program prints for our script.

use std::io::Cursor;
use std::rc::Rc;

use anyhow::{Context, Result};
use csv::StringRecord;

use crate::query::Answer;
use crate::store::{Cell, Type};

/// A null is this letter, and every other cell is its text after [`VALUE`].
pub const NULL: &str = "n";
pub const VALUE: &str = "v";
/// The lines before the answer's columns, before its rows, and before the calls that had no result.
pub const COLUMNS: &str = "columns";
pub const ROWS: &str = "rows";
pub const MISSES: &str = "misses";

/// How the cells of one column are read.
#[derive(Clone, Copy)]
enum Reading {
    As(Type),
    Float,
}

impl Reading {
    /// Lists, dates and the like are taken as the text that DuckDB gives them.
    fn of(type_name: &str) -> Reading {
        match type_name.strip_prefix('U').unwrap_or(type_name) {
            "BOOLEAN" => Reading::As(Type::Bool),
            "TINYINT" | "SMALLINT" | "INTEGER" | "BIGINT" | "HUGEINT" => Reading::As(Type::Integer),
            "FLOAT" => Reading::Float,
            "DOUBLE" => Reading::As(Type::Double),
            decimal if decimal.starts_with("DECIMAL(") && decimal.ends_with(')') => {
                Reading::As(Type::Double)
            }
            _ => Reading::As(Type::Text),
        }
    }

    fn kind(self) -> Type {
        if let Reading::As(kind) = self {
            kind
        } else {
            Type::Double
        }
    }

    fn cell(self, field: &str) -> Option<Cell> {
        let Some(text) = field.strip_prefix(VALUE) else {
            return (field == NULL).then_some(Cell::Null);
        };
        Some(match self {
            Reading::As(Type::Bool) => Cell::Bool(text.parse().ok()?),
            // Only an unsigned integer of 128 bits does not fit.
            Reading::As(Type::Integer) => text
                .parse()
                .map_or_else(|_| Cell::Text(text.to_owned()), Cell::Integer),
            Reading::As(Type::Double) => Cell::Double(text.parse().ok()?),
            Reading::As(Type::Text) => Cell::Text(text.to_owned()),
            Reading::Float => Cell::Double(text.parse::<f32>().ok()?.into()),
        })
    }
}

fn records(output: Rc<[u8]>) -> impl Iterator<Item = csv::Result<StringRecord>> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .from_reader(Cursor::new(output))
        .into_records()
}

fn cells(record: &StringRecord, readings: &[Reading]) -> Option<Vec<Cell>> {
    let cells = record
        .iter()
        .zip(readings)
        .map(|(field, reading)| reading.cell(field));
    cells
        .collect::<Option<_>>()
        .filter(|_| record.len() == readings.len())
}

/// The lines after one heading and before the next.
fn section(
    output: Rc<[u8]>,
    heading: &'static str,
) -> impl Iterator<Item = csv::Result<StringRecord>> {
    let is_one_of = |line: &csv::Result<StringRecord>, headings: &[&str]| {
        line.as_ref()
            .is_ok_and(|line| line.len() == 1 && headings.contains(&&line[0]))
    };
    let rest = records(output).skip_while(move |line| !is_one_of(line, &[heading]));
    rest.skip(1)
        .take_while(move |line| !is_one_of(line, &[ROWS, MISSES]))
}

pub fn misses(output: Rc<[u8]>) -> Result<Vec<String>> {
    section(output, MISSES)
        .map(|line| Ok(line?[0].to_owned()))
        .collect()
}

/// The output is kept as it came, and every row is read once here so that reading it again cannot
/// fail.
pub fn answer(output: Rc<[u8]>) -> Result<Answer> {
    let mut columns = Vec::new();
    let mut readings = Vec::new();
    for line in section(output.clone(), COLUMNS) {
        let line = line?;
        let reading = Reading::of(line.get(1).context("a column has no type")?);
        readings.push(reading);
        columns.push((line[0].to_owned(), reading.kind()));
    }
    let mut count = 0;
    for line in section(output.clone(), ROWS) {
        count += 1;
        cells(&line?, &readings)
            .with_context(|| format!("row {count} does not fit the columns"))?;
    }
    Ok(Answer::new(columns, count, move || {
        let readings = readings.clone();
        Box::new(section(output.clone(), ROWS).map(move |line| {
            let row = line.ok().and_then(|line| cells(&line, &readings));
            row.expect("the row was read before")
        }))
    }))
}
