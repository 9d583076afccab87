//! Claims and their verdicts, Markdown pages, figures and exports.

mod claims;
mod dictionary;
pub mod export;
pub mod figures;
mod folder;
mod latex;
mod markdown;
mod page;
mod scoreboard;
mod study;

pub use dictionary::TableSummary;
pub use study::{Results, Study};
