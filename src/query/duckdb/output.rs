//! Reading what DuckDB's program prints for our script.

use std::io::Cursor;
use std::rc::Rc;

use anyhow::{Context, Result};
use csv::StringRecord;

use crate::query::Answer;
use crate::query::scalar::Kind;
use crate::store::Cell;

/// A null is this letter, and every other cell is its text after [`VALUE`].
pub const NULL: &str = "n";
pub const VALUE: &str = "v";
/// The lines before the answer's columns, before its rows, and before the calls that had no result.
pub const COLUMNS: &str = "columns";
pub const ROWS: &str = "rows";
pub const MISSES: &str = "misses";

/// Lists, dates and the like are taken as the text that DuckDB gives them.
fn read_as(type_name: &str) -> Kind {
    match type_name.strip_prefix('U').unwrap_or(type_name) {
        "BOOLEAN" => Kind::Bool,
        "TINYINT" | "SMALLINT" | "INTEGER" | "BIGINT" | "HUGEINT" => Kind::HUGEINT,
        "FLOAT" => Kind::Float,
        "DOUBLE" => Kind::Double,
        decimal if decimal.starts_with("DECIMAL(") && decimal.ends_with(')') => Kind::Double,
        _ => Kind::Text,
    }
}

fn cell(field: &str, kind: Kind) -> Option<Cell> {
    let Some(text) = field.strip_prefix(VALUE) else {
        return (field == NULL).then_some(Cell::Null);
    };
    Some(match kind {
        Kind::Bool => Cell::Bool(text.parse().ok()?),
        // Only an unsigned integer of 128 bits does not fit, and stays a text.
        Kind::HUGEINT if let Ok(integer) = text.parse::<i128>() => Cell::Integer(integer),
        Kind::Float => Cell::Double(text.parse::<f32>().ok()?.into()),
        Kind::Double => Cell::Double(text.parse().ok()?),
        _ => Cell::Text(text.to_owned()),
    })
}

fn records(output: Rc<[u8]>) -> impl Iterator<Item = csv::Result<StringRecord>> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .from_reader(Cursor::new(output))
        .into_records()
}

fn cells(record: &StringRecord, kinds: &[Kind]) -> Option<Vec<Cell>> {
    if record.len() != kinds.len() {
        return None;
    }
    let fields = record.iter().zip(kinds);
    fields.map(|(field, &kind)| cell(field, kind)).collect()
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
    let mut kinds = Vec::new();
    for line in section(output.clone(), COLUMNS) {
        let line = line?;
        let kind = read_as(line.get(1).context("a column has no type")?);
        kinds.push(kind);
        columns.push((line[0].to_owned(), kind.shown_as()));
    }
    let mut count = 0;
    for line in section(output.clone(), ROWS) {
        count += 1;
        cells(&line?, &kinds).with_context(|| format!("row {count} does not fit the columns"))?;
    }
    Ok(Answer::new(columns, count, move || {
        let kinds = kinds.clone();
        Box::new(section(output.clone(), ROWS).map(move |line| {
            let row = line.ok().and_then(|line| cells(&line, &kinds));
            row.expect("the row was read before")
        }))
    }))
}
