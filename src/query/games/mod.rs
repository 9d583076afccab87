//! Games as a type of SQL, and counts that are stored as digits as numbers.
//!
//! The binder finds what each expression holds. Whatever touches a game is then rewritten as plain
//! SQL, which calls the [functions of games](crate::facts::functions), and which any engine can run.

mod calls;
mod condition;
mod content;
mod operands;
mod rewrite;
mod sorting;
mod unbound;

pub use calls::{Calls, QUIETLY, calls_in, function_named};
pub use content::Content;
pub use rewrite::rewritten;
