//! A pipeline together with its dataset and its reports, as a command or a notebook names it.
//!
//! What both the command line and Python need in order to find, plan and open a dataset belongs
//! here. Flags and printing do not.

mod guess;
pub mod reader;
mod target;
mod writer;

pub use guess::{GuessRequest, Guessable, Guessed};
pub use reader::Reader;
pub use target::{Target, shell_words};
pub use writer::{Project, study};
