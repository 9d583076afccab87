//! The facts about one thing, laid out for reading.

use anyhow::Result;
use serde_json::{Map, Value};

use super::output::Stdout;
use crate::query::Answer;
use crate::report::export;
use crate::store::{Cell, Type};

pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => "none".to_owned(),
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
        match (key.as_str(), value.get(0).and_then(Value::as_object)) {
            ("drawing", _) => value
                .as_str()
                .iter()
                .try_for_each(|drawing| out.line(format!("{drawing}\n")))?,
            (_, Some(first)) => {
                let columns = first.keys().map(|key| (label(key), Type::Text)).collect();
                let cells = |row: &Map<String, Value>| {
                    row.values().map(|value| Cell::Text(plain(value))).collect()
                };
                let rows = value
                    .as_array()
                    .into_iter()
                    .flatten()
                    .filter_map(Value::as_object)
                    .map(cells)
                    .collect();
                out.line(format!("\n{}:", label(key)))?;
                export::write(
                    &Answer::from_rows(columns, rows),
                    export::Format::Table,
                    out,
                )?;
            }
            _ => out.line(format!(
                "{:width$}  {}",
                label(key),
                Some(plain(value))
                    .filter(|text| !text.is_empty())
                    .unwrap_or_else(|| plain(&Value::Null))
            ))?,
        }
    }
    Ok(())
}
