//! Censuses with one row for each pair of positions.

mod driver;
mod laws;
mod nested;
mod order;

pub use driver::Pairs;
pub use laws::{BRACKETS, REDUCTIONS, SUMS, TRANSLATIONS};
pub use nested::{COMPOUNDS, SUBSTITUTIONS};
pub use order::{COMPARISONS, DIFFERENCES};

use anyhow::Result;

use super::Work;
use crate::game::{Form, Value};
use crate::rulesets::kit::Member;

fn value(work: &mut Work<'_>, member: &Member) -> Result<Value> {
    work.value(&member.position)
}

fn form(work: &mut Work<'_>, member: &Member) -> Result<Form> {
    work.form(&member.position)
}
