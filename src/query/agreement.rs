//! Whether two engines gave the same answer.

use anyhow::{Result, bail};

use super::Answer;
use crate::store::{Cell, DataError};

/// How far apart, for their size, two sums of the same doubles may be when they are added in
/// different orders.
const ROUNDING: f64 = 1e-12;

const HINT: &str = "If the query leaves a choice of rows, by a tie in a window or under an inner LIMIT, settle it with \
                    more keys. If not, please report this";

/// Fails on any difference, except in the last digits of a query that has rounded sums. Then it
/// gives a warning.
pub fn check(polars: &Answer, duckdb: &Answer, has_rounded_sums: bool) -> Result<Option<String>> {
    let differ = |what: String| DataError(format!("the engines differ: {what}\n{HINT}"));
    let shape =
        |answer: &Answer| format!("{} rows of {} columns", answer.len(), answer.columns.len());
    let (ours, theirs) = (shape(polars), shape(duckdb));
    if ours != theirs {
        bail!(differ(format!("polars gives {ours}, and DuckDB {theirs}")));
    }
    let mut warning = None;
    for (number, (ours, theirs)) in (1..).zip(polars.rows().zip(duckdb.rows())) {
        for ((name, _), (ours, theirs)) in polars.columns.iter().zip(ours.iter().zip(&theirs)) {
            let is_near = match (ours, theirs) {
                (Cell::Double(a), Cell::Double(b)) if a.is_nan() && b.is_nan() => continue,
                _ if ours == theirs => continue,
                (Cell::Double(a), Cell::Double(b)) => {
                    (a - b).abs() <= ROUNDING * a.abs().min(b.abs())
                }
                _ => false,
            };
            let (ours, theirs) = (shown(ours), shown(theirs));
            let what =
                format!("in row {number}, {name} is {ours} in polars and {theirs} in DuckDB");
            if !(is_near && has_rounded_sums) {
                bail!(differ(what));
            }
            warning.get_or_insert(format!(
                "{what}: the last digits of a sum of doubles depend on its order; ROUND it"
            ));
        }
    }
    Ok(warning)
}

fn shown(cell: &Cell) -> String {
    match cell {
        Cell::Null => "NULL".to_owned(),
        Cell::Double(double) => format!("{double:?}"),
        Cell::Text(text) => format!("'{text}'"),
        other => other.to_string(),
    }
}
