//! An answer in each output format.

use std::io::{IsTerminal, Write};

use anyhow::{Result, bail, ensure};
use num_bigint::BigInt;
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::{latex, markdown};
use crate::game::notation;
use crate::query::Answer;
use crate::store::{Cell, Field, Type, parquet_bytes};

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
    /// A Parquet file; send it to one with > NAME.parquet
    Parquet,
}

pub fn write(answer: &Answer, format: Format, out: &mut dyn Write) -> Result<()> {
    match format {
        Format::Table => write_aligned(answer, out)?,
        Format::Csv | Format::Spreadsheet => {
            let mut csv = Csv::new(answer, format, out)?;
            answer.rows().try_for_each(|row| csv.write(&row))?;
            csv.flush()?;
        }
        Format::Json => {
            write!(out, "[")?;
            for (index, row) in answer.rows().enumerate() {
                let entry = |((name, _), cell): (&(String, Type), &Cell)| {
                    format!("{}:{}", Value::from(name.as_str()), json(answer, cell))
                };
                let entries = Vec::from_iter(answer.columns.iter().zip(&row).map(entry));
                let comma = if index == 0 { "" } else { "," };
                write!(out, "{comma}\n  {{{}}}", entries.join(","))?;
            }
            writeln!(out, "\n]")?;
        }
        Format::Markdown => {
            markdown::table(answer).try_for_each(|line| out.write_all(line.as_bytes()))?
        }
        Format::Latex => latex::write_table(answer, out)?,
        Format::Bfile => terms(answer)?
            .iter()
            .try_for_each(|(index, term)| writeln!(out, "{index} {term}"))?,
        Format::Parquet => {
            ensure!(
                !std::io::stdout().is_terminal(),
                "Parquet is not text; send it to a file with > NAME.parquet"
            );
            let field = |(name, kind): &(String, Type)| Field::new(name.clone(), "", *kind);
            let fields = answer.columns.iter().map(field).collect();
            out.write_all(&parquet_bytes(fields, answer.rows())?)?;
        }
    }
    Ok(())
}

/// An integer beyond 64 bits is given as text, since JSON readers would round it.
fn json(answer: &Answer, cell: &Cell) -> String {
    let text = answer.text(cell);
    match *cell {
        Cell::Null => "null".to_owned(),
        Cell::Double(double) if !double.is_finite() => "null".to_owned(),
        Cell::Double(double) if double.fract() == 0.0 => text + ".0",
        Cell::Integer(integer) if i64::try_from(integer).is_err() => Value::from(text).to_string(),
        Cell::Text(_) => Value::from(text).to_string(),
        Cell::Bool(_) | Cell::Integer(_) | Cell::Double(_) => text,
    }
}

/// The rows are read twice, to measure them and to write them. A table library would hold every
/// cell at once.
fn write_aligned(answer: &Answer, out: &mut dyn Write) -> Result<()> {
    let on_one_line = |text: String| match text.contains(char::is_control) {
        true => text.replace(char::is_control, " "),
        false => text,
    };
    let texts = |row: Vec<Cell>| -> Vec<String> {
        let texts = row.iter().map(|cell| answer.text(cell));
        texts.map(on_one_line).collect()
    };
    let width = |text: &String| match text.is_ascii() {
        true => text.len(),
        false => text.width(),
    };
    let names = answer.columns.iter().map(|column| column.0.clone());
    let names: Vec<String> = names.map(on_one_line).collect();
    let mut widths: Vec<usize> = names.iter().map(|name| width(name).max(1)).collect();
    for row in answer.rows().map(texts) {
        for (widest, text) in widths.iter_mut().zip(&row) {
            *widest = width(text).max(*widest);
        }
    }
    let line = |row: &[String]| {
        let mut line = String::new();
        for ((text, widest), (_, kind)) in row.iter().zip(&widths).zip(&answer.columns) {
            let padding = " ".repeat(widest - width(text));
            line.extend(match kind {
                Type::Integer | Type::Double => [&*padding, text, "  "],
                Type::Bool | Type::Text => [&**text, &padding, "  "],
            });
        }
        line.trim_end().to_owned()
    };
    writeln!(out, "{}", line(&names))?;
    let rules = Vec::from_iter(widths.iter().map(|widest| "-".repeat(widest + 1)));
    writeln!(out, "{}", rules.join(" "))?;
    for row in answer.rows().map(texts) {
        writeln!(out, "{}", line(&row))?;
    }
    Ok(())
}

/// Writes the rows of an answer one at a time.
pub struct Csv<'a> {
    answer: &'a Answer,
    protect: fn(&str) -> String,
    writer: csv::Writer<&'a mut dyn Write>,
}

impl<'a> Csv<'a> {
    /// Writes the header.
    pub fn new(answer: &'a Answer, format: Format, out: &'a mut dyn Write) -> Result<Csv<'a>> {
        let mut protect: fn(&str) -> String = defused;
        if format == Format::Spreadsheet {
            out.write_all("\u{feff}".as_bytes())?;
            protect = kept_as_text;
        }
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(answer.columns.iter().map(|column| protect(&column.0)))?;
        Ok(Csv {
            answer,
            protect,
            writer,
        })
    }

    pub fn write(&mut self, row: &[Cell]) -> Result<()> {
        let field = |cell: &Cell| match cell {
            Cell::Text(text) => (self.protect)(text),
            _ => self.answer.text(cell),
        };
        Ok(self.writer.write_record(row.iter().map(field))?)
    }

    pub fn flush(&mut self) -> Result<()> {
        Ok(self.writer.flush()?)
    }
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula. Games and coin rows
/// stay exact.
fn defused(text: &str) -> String {
    let is_in_a_row = |c: char| c.is_ascii_digit() || " ,+-".contains(c);
    let is_position = || text.chars().all(is_in_a_row) || notation::is_game(text);
    let is_formula = match text.trim_start_matches(' ').chars().next() {
        Some('=' | '@' | '\t' | '\r') => text != "=" && text != "@",
        Some('+' | '-') => !is_position(),
        _ => false,
    };
    if is_formula {
        format!("'{text}")
    } else {
        text.to_owned()
    }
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
fn terms(answer: &Answer) -> Result<Vec<(i128, BigInt)>> {
    ensure!(
        answer.columns.len() == 2,
        "a b-file needs two columns, the index and the term; this query has {}",
        answer.columns.len()
    );
    // A count beyond 64 bits is stored as its digits.
    let term = |cell: &Cell| match cell {
        Cell::Text(digits) => digits
            .parse()
            .ok()
            .filter(|it: &BigInt| it.to_string() == *digits),
        number => number.as_integer().map(BigInt::from),
    };
    let integers = |row: Vec<Cell>| match row[0].as_integer().zip(term(&row[1])) {
        Some(term) => Ok(term),
        None => bail!(
            "a b-file holds only integers, known exactly; one row is \"{}\", \"{}\"",
            row[0],
            row[1]
        ),
    };
    let mut terms = answer.rows().map(integers).collect::<Result<Vec<_>>>()?;
    ensure!(
        !terms.is_empty(),
        "a b-file needs at least one term; this query has no rows"
    );
    terms.sort_unstable();
    for pair in terms.windows(2) {
        let (index, next) = (pair[0].0, pair[1].0);
        ensure!(
            index != next,
            "a b-file has one term for each index, and the index {index} is repeated"
        );
        ensure!(
            index + 1 == next,
            "a b-file can have no gap, and the index {} is missing",
            index + 1
        );
    }
    Ok(terms)
}
