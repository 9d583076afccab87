//! An answer in each output format.

use std::io::Write;

use anyhow::{Result, bail, ensure};
use comfy_table::{CellAlignment, Table, presets};
use serde_json::Value;

use super::{latex, markdown};
use crate::game::notation;
use crate::query::Answer;
use crate::store::{Cell, Type};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Aligned columns
    Table,
    /// Comma-separated values, for programs
    Csv,
    /// CSV that Excel or LibreOffice opens without turning 1/2 into a date or +-1 into a formula
    Spreadsheet,
    /// An array with one object for each row
    Json,
    /// A Markdown table
    Markdown,
    /// A booktabs table, with game symbols
    Latex,
    /// An OEIS b-file, from two integer columns with no gaps in the first
    Bfile,
}

pub fn write(answer: &Answer, format: Format, out: &mut dyn Write) -> Result<()> {
    match format {
        Format::Table => writeln!(out, "{}", aligned(answer))?,
        Format::Csv => write_csv(answer, out, defused)?,
        Format::Spreadsheet => {
            out.write_all("\u{feff}".as_bytes())?;
            write_csv(answer, out, kept_as_text)?;
        }
        Format::Json => {
            write!(out, "[")?;
            for (index, row) in answer.rows().enumerate() {
                let object: serde_json::Map<_, _> =
                    answer.columns.iter().map(|column| column.0.clone()).zip(row.iter().map(json)).collect();
                write!(out, "{}\n  {}", if index == 0 { "" } else { "," }, Value::Object(object))?;
            }
            writeln!(out, "\n]")?;
        }
        Format::Markdown => markdown::table(answer).try_for_each(|line| out.write_all(line.as_bytes()))?,
        Format::Latex => latex::write_table(answer, out)?,
        Format::Bfile => terms(answer)?.iter().try_for_each(|(index, term)| writeln!(out, "{index} {term}"))?,
    }
    Ok(())
}

/// An integer beyond 64 bits is given as text, since JSON readers would round it.
fn json(cell: &Cell) -> Value {
    match cell {
        Cell::Null => Value::Null,
        Cell::Bool(flag) => (*flag).into(),
        Cell::Integer(integer) => i64::try_from(*integer).map_or_else(|_| integer.to_string().into(), Value::from),
        Cell::Double(double) => (double + 0.0).into(),
        Cell::Text(text) => text.as_str().into(),
    }
}

fn aligned(answer: &Answer) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_style(comfy_table::TableComponent::HeaderLines, '-');
    table
        .set_style(comfy_table::TableComponent::MiddleHeaderIntersections, ' ')
        .set_style(comfy_table::TableComponent::VerticalLines, ' ');
    table.set_header(answer.columns.iter().map(|column| &column.0));
    table.add_rows(
        answer
            .rows()
            .map(|row| row.iter().map(|cell| cell.to_string().replace(char::is_control, " ")).collect::<Vec<_>>()),
    );
    for (column, (_, kind)) in table.column_iter_mut().zip(&answer.columns) {
        column.set_padding((0, 1));
        column.set_cell_alignment(if matches!(kind, Type::Integer | Type::Double) {
            CellAlignment::Right
        } else {
            CellAlignment::Left
        });
    }
    table.trim_fmt()
}

fn write_csv(answer: &Answer, out: &mut dyn Write, protect: fn(&str) -> String) -> Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(answer.columns.iter().map(|column| protect(&column.0)))?;
    for row in answer.rows() {
        writer.write_record(
            row.iter().map(|cell| if let Cell::Text(text) = cell { protect(text) } else { cell.to_string() }),
        )?;
    }
    Ok(writer.flush()?)
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula. Games and coin rows stay exact.
fn defused(text: &str) -> String {
    let is_position = || text.chars().all(|c| c.is_ascii_digit() || " ,+-".contains(c)) || notation::is_game(text);
    let is_formula = match text.trim_start_matches(' ').chars().next() {
        Some('=' | '@' | '\t' | '\r') => text != "=",
        Some('+' | '-') => !is_position(),
        _ => false,
    };
    if is_formula { format!("'{text}") } else { text.to_owned() }
}

/// Wraps text that does not start with a letter as `="…"`, which a spreadsheet shows exactly.
fn kept_as_text(text: &str) -> String {
    match text.chars().next() {
        None => String::new(),
        Some(first) if first.is_alphabetic() || first == '{' => text.to_owned(),
        // A string in a formula may have 255 characters.
        Some(_) if text.len() > 250 => format!("'{text}"),
        Some(_) => format!("=\"{}\"", text.replace('"', "\"\"")),
    }
}

/// The `(n, a(n))` of a b-file, in order.
fn terms(answer: &Answer) -> Result<Vec<(i128, i128)>> {
    ensure!(
        answer.columns.len() == 2,
        "a b-file needs two columns, the index and the term; this query has {}",
        answer.columns.len()
    );
    let integers = |row: Vec<Cell>| match row[0].as_integer().zip(row[1].as_integer()) {
        Some(term) => Ok(term),
        None => bail!("a b-file holds only integers, known exactly; one row is \"{}\", \"{}\"", row[0], row[1]),
    };
    let mut terms = answer.rows().map(integers).collect::<Result<Vec<_>>>()?;
    ensure!(!terms.is_empty(), "a b-file needs at least one term; this query has no rows");
    terms.sort_unstable();
    for pair in terms.windows(2) {
        ensure!(
            pair[0].0 != pair[1].0,
            "a b-file has one term for each index, and the index {} is repeated",
            pair[0].0
        );
        ensure!(pair[0].0 + 1 == pair[1].0, "a b-file can have no gap, and the index {} is missing", pair[0].0 + 1);
    }
    Ok(terms)
}
