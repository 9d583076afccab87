//! Claims and their verdicts, Markdown pages, figures and exports.

mod claims;
mod dictionary;
pub mod export;
pub mod figures;
mod folder;
pub mod latex;
mod markdown;
mod page;
mod queries;
mod scoreboard;
mod sentence;
mod study;
mod verdict;

pub use dictionary::TableSummary;
pub use study::{Results, Study};
