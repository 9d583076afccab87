//! The facts that are given wherever a value is.

use std::rc::Rc;
use std::sync::LazyLock;

use anyhow::Result;

use super::Fact;
use crate::game::{Calculator, Value};
use crate::rulesets::kit::{Play, Solution};
use crate::store::{Column, SharedCell};

pub const USUAL: [&str; 6] = [
    "value",
    "outcome",
    "temperature",
    "mean",
    "left_stop",
    "right_stop",
];

static FACTS: LazyLock<[&Fact; USUAL.len()]> =
    LazyLock::new(|| USUAL.map(|name| Fact::built_in(name, Play::LastMove)));

/// Those facts of a value that a census has made, such as a sum.
#[derive(Clone)]
pub struct UsualFacts(Rc<[SharedCell]>);

impl UsualFacts {
    pub fn of(calculator: &mut Calculator, value: Value) -> Result<UsualFacts> {
        let solution = Solution::from(value);
        let cell = |fact: &&Fact| {
            Ok(fact
                .find(calculator, &solution)?
                .into_cell(&mut calculator.engine)?)
        };
        FACTS
            .iter()
            .map(cell)
            .collect::<Result<_>>()
            .map(UsualFacts)
    }

    pub fn columns<Row: 'static>(within: fn(&Row) -> &UsualFacts) -> Vec<Column<Row>> {
        let column = |(place, fact): (usize, &&Fact)| {
            Column::shared(fact.field.clone(), move |row| &within(row).0[place])
        };
        FACTS.iter().enumerate().map(column).collect()
    }
}
