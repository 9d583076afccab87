//! SQL over a dataset, in polars or in DuckDB. This is the only module that uses either. See `docs/sql.md`.

mod agreement;
mod answer;
mod clauses;
mod condition;
mod database;
mod dialect;
mod duckdb;
mod embedded;
mod scalar;
mod statement;
mod syntax;
mod table;

pub use answer::Answer;
pub use condition::expression;
pub use database::{Database, SqlEngine};
pub use table::{ROW_NUMBER, Table};
