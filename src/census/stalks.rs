//! `stalks`: three routes to the value of a Hackenbush stalk.

use anyhow::Result;

use super::each::Each;
use super::{Census, Job, Work};
use crate::game::{self, Compound, Dyadic, Form};
use crate::rulesets::kit::Member;
use crate::store::{Column, Holds};

pub const STALKS: Census = Census {
    ruleset: Some("hackenbush"),
    admits: Job::single_positions,
    ..Census::new("stalks", "Hackenbush stalk", &Each { columns, solve })
};

struct Row {
    value: String,
    numeral: Option<String>,
    nested: String,
}

fn columns() -> Vec<Column<Row>> {
    vec![
        Column::game("value", "The value found by play.", |row: &Row| &row.value),
        Column::optional_text(
            "numeral",
            "The stalk read as a binary numeral. Null if it has a green edge.",
            |row: &Row| row.numeral.as_deref(),
        )
        .holding(Holds::Values),
        Column::game("ordinal_sum", "The value of the ordinal sum of its edges, from the ground up.", |row: &Row| {
            &row.nested
        }),
    ]
}

fn solve(work: &mut Work<'_>, member: &Member) -> Result<Row> {
    let (value, edges) = (work.value(&member.position)?, member.position.trim_matches('0'));
    let mut nested = Form::ZERO;
    for edge in edges.chars().rev() {
        let edge = work.form(&edge.to_string())?;
        nested = work.engine.compound(Compound::Ordinal, edge, nested)?;
    }
    let nested = work.engine.value_of(nested)?;
    let numeral = (!edges.contains('G')).then(|| numeral(edges)).transpose()?;
    Ok(Row {
        value: work.engine.text(value)?,
        numeral: numeral.map(|number| number.to_string()),
        nested: work.engine.text(nested)?,
    })
}

/// Each edge counts ±1 until the colour first changes; from there each counts half as much as the last.
fn numeral(edges: &str) -> game::Result<Dyadic> {
    let whole = edges.bytes().take_while(|&edge| edge == edges.as_bytes()[0]).count();
    edges.bytes().zip(1..).try_fold(Dyadic::ZERO, |total, (edge, height): (u8, u32)| {
        total.plus(Dyadic::new(if edge == b'B' { 1 } else { -1 }, height.saturating_sub(whole as u32))?)
    })
}
