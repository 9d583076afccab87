//! The library, through its public items alone.

mod laws;
mod misere;
mod notation;
mod reference;
mod support;
