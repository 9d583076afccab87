//! SQL's types and functions of single values, with DuckDB's meaning.
//!
//! Polars rounds, casts and overflows in its own way, and computes every branch of a `CASE`. So it
//! is given only whole columns to move, and each expression is computed here.

mod aggregate;
mod big;
mod cast;
mod datum;
mod evaluate;
mod kind;
mod numbers;
mod rounding;
mod spelling;
mod term;
mod text;
pub mod typing;

pub use aggregate::{Accumulator, Aggregate};
pub use datum::Datum;
pub use kind::{Kind, MOST_DIGITS};
pub use numbers::{Arithmetic, NumberFunction};
pub use term::{
    ColumnId, Comparison, GameCall, Operation, SortOrder, Term, Window, WindowFunction,
};
pub use text::TextFunction;
