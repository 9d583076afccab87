//! Games as a type of SQL, and counts that are stored as digits as numbers.
//!
//! The binder finds what each expression holds. Whatever touches a game is then rewritten as plain
//! SQL, which calls the [functions of games](crate::facts::functions), and which any engine can run.

mod operands;
mod rewrite;
mod rewriter;
mod sorting;
mod unbound;

pub use rewrite::rewritten;
