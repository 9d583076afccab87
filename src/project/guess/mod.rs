//! Guessing a formula for a column of a table or a query: [`column`] reads it, and the answer is
//! put in words and in JSON here.

mod column;

use std::fmt;

use anyhow::Result;
use serde_json::{Value, json};

pub use column::{GuessRequest, Guessable};

use crate::game::Engine;
use crate::guess::{self, Conjecture, ConjectureKind, Place, in_order_of_size, is_covered};
use column::ReadColumn;

/// So many of the rows that nothing covers are named.
const UNCOVERED_SHOWN: usize = 30;

pub struct Guessed {
    column: ReadColumn,
    conjectures: Vec<Conjecture>,
}

impl Guessed {
    pub fn find(dataset: &Guessable, request: &GuessRequest) -> Result<Guessed> {
        let mut engine = Engine::new();
        let column = dataset.read(request, &mut engine)?;
        let conjectures = guess::guess(&mut engine, &column.series);
        Ok(Guessed {
            column,
            conjectures,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.conjectures.is_empty()
    }

    /// The condition on the table's rows under which it is made, unless it is made for all.
    fn condition(&self, conjecture: &Conjecture) -> Option<String> {
        let ReadColumn {
            series,
            sql_names,
            conditions,
            ..
        } = &self.column;
        let own = conjecture.domain.in_sql(series, sql_names);
        conditions
            .iter()
            .cloned()
            .chain(own)
            .reduce(|all, it| format!("{all} AND {it}"))
    }

    /// The smallest come first.
    fn uncovered(&self) -> Vec<Place> {
        let ReadColumn { series, nulls, .. } = &self.column;
        let rows = series
            .rows
            .iter()
            .filter(|row| !is_covered(&self.conjectures, row));
        let mut places = Vec::from_iter(rows.map(|row| row.at).chain(nulls.iter().copied()));
        places.sort_by_key(in_order_of_size);
        places
    }

    /// The parameters of each row that no conjecture covers.
    #[cfg(feature = "python")]
    pub fn uncovered_json(&self) -> Value {
        let names = &self.column.series.names;
        self.uncovered()
            .into_iter()
            .map(|at| Value::from_iter(names.iter().cloned().zip(at)))
            .collect()
    }

    pub fn json(&self) -> Value {
        let object = |conjecture: &Conjecture| {
            let mut object = json!({
                "kind": conjecture.kind.name(),
                "formula": conjecture.formula,
                "where": self.condition(conjecture).as_deref().unwrap_or("TRUE"),
                "fitted": conjecture.fitted,
                "tested": conjecture.tested,
            });
            let details = match &conjecture.kind {
                ConjectureKind::Formula => Vec::new(),
                ConjectureKind::Period {
                    period,
                    saltus,
                    from,
                } => {
                    let saltus = saltus
                        .to_integer()
                        .map_or_else(|| json!(saltus.to_string()), Value::from);
                    vec![
                        ("period", json!(period)),
                        ("saltus", saltus),
                        ("from", json!(from)),
                    ]
                }
                ConjectureKind::Recurrence { order, degree } => {
                    vec![("order", json!(order)), ("degree", json!(degree))]
                }
                ConjectureKind::Beatty { slope } => vec![("slope", json!(slope))],
            };
            for (key, detail) in details {
                object[key] = detail;
            }
            object
        };
        self.conjectures.iter().map(object).collect()
    }

    /// Which rows the conjectures leave out, or that there are no conjectures.
    pub fn remainder(&self) -> String {
        let ReadColumn {
            name,
            series,
            nulls,
            ..
        } = &self.column;
        let all = series.rows.len() + nulls.len();
        if self.is_empty() {
            return format!(
                "Found nothing for {name} in terms of {}, on {}. More rows may show a pattern.",
                series.names.join(", "),
                rows(all)
            );
        }
        let uncovered = self.uncovered();
        let shown = uncovered.iter().take(UNCOVERED_SHOWN);
        let shown = Vec::from_iter(shown.map(|at| series.describe(at))).join("; ");
        match uncovered.len() {
            0 => format!("All {all} rows are covered."),
            count @ ..=UNCOVERED_SHOWN => {
                format!("No conjecture covers {count} of the {all} rows: {shown}")
            }
            count => format!(
                "No conjecture covers {count} of the {all} rows: {shown}; and {} larger",
                count - UNCOVERED_SHOWN
            ),
        }
    }
}

fn rows(count: usize) -> String {
    format!("{count} {}", if count == 1 { "row" } else { "rows" })
}

impl fmt::Display for Guessed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.column.name;
        for conjecture in &self.conjectures {
            let Conjecture {
                kind,
                formula,
                fitted,
                tested,
                ..
            } = conjecture;
            write!(f, "Conjecture: {name} ")?;
            match kind {
                ConjectureKind::Formula => writeln!(f, "= {formula}")?,
                ConjectureKind::Period { period, saltus, .. } => writeln!(
                    f,
                    "has period {period} and saltus {saltus}\n  {name} = {formula}"
                )?,
                ConjectureKind::Recurrence { order, degree } => writeln!(
                    f,
                    "has a recurrence of order {order} and degree {degree}\n  {formula}"
                )?,
                ConjectureKind::Beatty { slope } => writeln!(
                    f,
                    "is a Beatty sequence of slope {slope}\n  {name} = {formula}"
                )?,
            }
            if let Some(condition) = self.condition(conjecture) {
                writeln!(f, "  where {condition}")?;
            }
            writeln!(
                f,
                "  fitted on {}, and then tested on {tested} more",
                rows(*fitted)
            )?;
        }
        f.write_str(&self.remainder())
    }
}
