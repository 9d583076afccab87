//! The mathematics. Nothing here reads or writes a file.

#[allow(dead_code, unused_imports)]
mod calculator;
pub mod coins;
mod dyadic;
mod engine;
mod error;
mod form;
pub mod misere;
pub mod notation;
pub mod order;
pub mod partition;
mod player;
#[allow(dead_code)]
mod textbook;
mod value;

pub use dyadic::Dyadic;
pub use engine::Engine;
pub(crate) use engine::{Method, deeper};
pub use error::{Error, ParseError, Result};
pub use form::{Compound, Form};
pub use misere::Universe;
pub(crate) use player::ByPlayer;
pub use player::{Convention, Outcome, Player, Relation};
pub use value::{Thermograph, Value};
