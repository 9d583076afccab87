//! Exact values of short combinatorial games.
//!
//! This is the engine behind the `cgt-census` command. With `default-features = false` it builds
//! without the command's Parquet and SQL machinery.
//!
//! ```
//! use cgt_census::rulesets::domineering::Domineering;
//! use cgt_census::{Engine, Relation, Ruleset, Solver};
//!
//! let mut engine = Engine::new();
//! let fight = engine.read("{3||2|1} + ^")?;
//! assert_eq!(engine.temperature(fight)?.to_string(), "3/4");
//!
//! let rules = Domineering::default();
//! let board = Solver::new(&rules).value(&mut engine, &rules.parse("....|....")?)?;
//! assert_eq!(engine.text(board)?, "Miny(2)");
//! assert_eq!(engine.compare(board, fight)?, Relation::Less);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To add a game of your own, implement [`Ruleset`].

#![warn(missing_docs)]
// The allocator and the signal handler in `memory` are the exceptions.
#![deny(unsafe_code)]
// Much of the mathematics serves the command alone.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod boards;
mod game;
#[cfg(any(feature = "cli", test))]
mod guess;
mod locks;
#[cfg(test)]
mod properties;
mod registration;
pub mod rulesets;
mod settings;
mod solve;

#[cfg(feature = "cli")]
mod census;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod facts;
#[cfg(feature = "rule-files")]
mod input;
#[cfg(feature = "cli")]
mod memory;
#[cfg(feature = "cli")]
mod pipeline;
#[cfg(feature = "cli")]
mod populations;
#[cfg(feature = "cli")]
mod progress;
#[cfg(feature = "cli")]
mod project;
#[cfg(feature = "python")]
mod python;
#[cfg(feature = "cli")]
mod query;
#[cfg(feature = "cli")]
mod questions;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "rule-files")]
mod rule_files;
#[cfg(feature = "cli")]
mod scripts;
#[cfg(feature = "cli")]
mod store;
#[cfg(feature = "cli")]
mod units;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{main, run_command};
pub use game::notation::ReadError;
#[doc(hidden)]
pub use game::reprint_game;
pub use game::{
    Compound, Convention, Dyadic, Engine, Error, Form, Outcome, ParseError, Player, Relation,
    Thermograph, Universe, Value,
};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use memory::Meter;
#[cfg(feature = "rule-files")]
#[doc(hidden)]
pub use rule_files::solve_rule_file_example;
#[doc(hidden)]
pub use rulesets::scoring_value::reprint_scoring_game;

pub use solve::{Ruleset, Solver};
