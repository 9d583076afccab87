//! The mathematics of games. Nothing here reads or writes a file, or knows a board.
//!
//! Each theory has its own type and state: [`Values`] for normal play, [`Forms`] for unreduced
//! trees, [`loopy::Loopy`], [`misere::Misere`] and [`scoring::Scoring`]. An [`Engine`] owns one of
//! each.

mod budget;
mod calculator;
mod causes;
pub mod coins;
mod dyadic;
mod engine;
mod error;
mod form;
mod formula;
mod impartial;
#[cfg(feature = "python")]
pub mod interruption;
pub mod loopy;
pub mod misere;
pub mod notation;
#[cfg(feature = "cli")]
pub mod odometer;
pub mod order;
pub mod partition;
mod player;
pub mod quotient;
pub mod scoring;
mod textbook;
mod value;

pub(crate) use budget::{Budget, with_stack_room};
pub(crate) use calculator::{Calculator, Disagreement};
pub(crate) use causes::{engine_error, is_a_loop, is_over_budget, larger_budget};
pub use dyadic::Dyadic;
pub use engine::Engine;
pub(crate) use engine::SharedEngine;
pub use error::{Error, ParseError, Result};
pub(crate) use form::Forms;
pub use form::{Compound, Form};
pub use formula::reprint_game;
pub(crate) use formula::{Formula, FormulaError};
pub(crate) use impartial::ImpartialFacts;
pub use misere::Universe;
pub use player::{ByPlayer, Convention, Outcome, Player, Relation};
pub(crate) use textbook::PlainGame;
pub(crate) use value::{Atom, Values};
pub use value::{Thermograph, Value};
