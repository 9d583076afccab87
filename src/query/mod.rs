//! SQL over a dataset. This is the only module that uses polars.

mod answer;
mod clauses;
mod database;
mod dialect;
mod groups;
mod guard;
mod mend;
mod names;
mod stages;
mod syntax;
mod windows;

pub use answer::Answer;
pub use database::{Database, ROW_NUMBER};
pub use guard::expression;
