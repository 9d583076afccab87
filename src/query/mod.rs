//! SQL over a dataset, in polars or in DuckDB. This is the only module that uses either. See
//! `docs/sql.md`.

mod agreement;
mod answer;
mod clauses;
mod database;
mod dialect;
mod duckdb;
mod embedded;
mod games;
mod images;
mod rewriting;
mod scalar;
mod statement;
mod syntax;
mod table;

pub use answer::Answer;
pub use database::{Database, SqlEngine};
pub use statement::{check_encoding, has_word};
pub use syntax::{quoted_name, quoted_text};
pub use table::{ROW_NUMBER, Table};
#[cfg(feature = "python")]
pub use {
    duckdb::{TAGGING_MACRO, signature},
    embedded::Named,
    games::{Calls, Content, calls_in, rewritten},
    images::BOARD_MACROS,
};
