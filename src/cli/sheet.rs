//! The facts about one thing, laid out for reading.

use anyhow::Result;
use serde_json::{Map, Value};

use super::output::Stdout;
use crate::query::Answer;
use crate::report::export;
use crate::store::{Cell, Type};

const NONE: &str = "none";

pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => NONE.to_owned(),
        Value::Bool(flag) => if *flag { "yes" } else { "no" }.to_owned(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

/// The drawing, then a line for each fact, then a table for each list of objects.
pub fn write(facts: &Map<String, Value>, out: &mut Stdout) -> Result<()> {
    let label = |key: &str| key.replace('_', " ");
    let width = facts.keys().map(String::len).max().unwrap_or(0);
    for (key, value) in facts {
        if key == "drawing" {
            if let Some(drawing) = value.as_str() {
                out.line(format!("{drawing}\n"))?;
            }
        } else if let Some(rows) = value.as_array()
            && let Some(Value::Object(first)) = rows.first()
        {
            let columns = first.keys().map(|key| (label(key), Type::Text)).collect();
            let cells =
                |row: &Map<String, Value>| row.values().map(plain).map(Cell::Text).collect();
            let rows = rows.iter().filter_map(Value::as_object).map(cells);
            let table = Answer::from_rows(columns, rows.collect());
            out.line(format!("\n{}:", label(key)))?;
            export::write(&table, export::Format::Table, out)?;
        } else {
            let text = plain(value);
            let text = if text.is_empty() { NONE } else { &text };
            out.line(format!("{:width$}  {text}", label(key)))?;
        }
    }
    Ok(())
}
