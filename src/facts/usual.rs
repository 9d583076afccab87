//! The facts that are given wherever a value is.

use std::rc::Rc;
use std::sync::LazyLock;

use anyhow::{Context, Result};

use super::fact::{FoundFrom, Question};
use super::{Fact, in_column};
use crate::game::{Calculator, Value};
use crate::solve::{Play, Solution};
use crate::store::{Field, SharedCell};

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
pub struct UsualFacts(pub Rc<[SharedCell]>);

impl UsualFacts {
    /// The facts named in `without` are null.
    pub fn of(calculator: &mut Calculator, value: Value, without: &[String]) -> Result<UsualFacts> {
        let solution = Solution::from(value);
        let cell = |fact: &&Fact| {
            let name = &fact.field.name;
            if without.iter().any(|other| other == name) {
                return Ok(SharedCell::Null);
            }
            let found = fact.find(calculator, &solution)?;
            found
                .into_cell(&mut calculator.engine)
                .with_context(|| in_column(name))
        };
        FACTS
            .iter()
            .map(cell)
            .collect::<Result<_>>()
            .map(UsualFacts)
    }

    pub fn declared() -> Vec<Field> {
        FACTS.iter().map(|fact| fact.field.clone()).collect()
    }
}

/// The same column as `outcome`, for a table that has no values.
pub static SEARCHED_OUTCOME: LazyLock<Fact> = LazyLock::new(|| Fact {
    field: Fact::built_in("outcome", Play::LastMove).field.clone(),
    from: FoundFrom::Play(Question::Outcome),
});
