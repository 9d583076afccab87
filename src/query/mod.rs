//! SQL over a dataset, in polars or in DuckDB. This is the only module that uses either. See
//! `docs/sql.md`.

mod agreement;
mod answer;
mod calls;
mod clauses;
mod condition;
mod content;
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
pub use database::{Database, STACK_BYTES, SqlEngine};
pub use statement::{check_encoding, has_word, trimmed};
pub use syntax::{quoted_name, quoted_text, readable_name};
pub use table::{ROW_NUMBER, SqlTable};
#[cfg(feature = "python")]
pub use {
    calls::{Calls, calls_in},
    content::Content,
    duckdb::{TAGGING_MACRO, signature},
    embedded::Named,
    games::rewritten,
    images::BOARD_MACROS,
};
