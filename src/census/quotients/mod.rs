//! `quotients`: each position's misère quotient, proved, with its certificate.

mod closure;
mod followers;
mod recheck;
mod rows;
mod tables;

use super::{Census, Certificates};
use crate::settings::{Accepts, Key};
use tables::SHAPE;

pub use closure::NamedClosure;
pub use rows::{Summary, generators};

pub const QUOTIENTS: Census = Census {
    keys: &[Key::new(
        "followers",
        "Whether to add the table `_followers`, with the classes of single followers.",
        Accepts::Flag(false),
    )],
    budget_shapes_rows: true,
    certificates: Some(Certificates {
        tables: recheck::TABLES,
        recheck: recheck::part,
    }),
    ..Census::new("quotients", &SHAPE)
};
