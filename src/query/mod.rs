//! SQL over a dataset. This is the only module that uses polars.

mod answer;
mod database;
mod guard;
mod mend;

pub use answer::Answer;
pub use database::{Database, ROW_NUMBER};
pub use guard::expression;
