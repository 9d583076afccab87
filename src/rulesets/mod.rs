//! The games, each in a file or folder of its own that opens with its rules.
//!
//! Only what is particular to a game belongs here. A game that rewrite patterns can express, and
//! that needs nothing more, is a file in the repository's `rules` folder instead.

mod amazons;
mod cakes;
pub mod clobber;
pub mod domineering;
mod graphs;
pub mod hackenbush;
pub mod heaps;
/// The example in `docs/adding-a-ruleset.md`.
#[cfg(test)]
mod lopsided;
mod nogo;
pub(crate) mod rule_file;
pub(crate) mod scoring_value;
pub(crate) mod take_ends;
#[cfg(test)]
pub(crate) mod tests;
pub mod toads_and_frogs;
mod two_colours;
pub(crate) mod value;

use crate::registration::Registry;

/// The rulesets that are written in Rust.
pub(crate) fn built_in() -> Registry {
    let mut registry = Registry::default();
    registry.register(take_ends::registration());
    registry.register(toads_and_frogs::registration());
    registry.register(domineering::registration());
    registry.register(hackenbush::registration());
    registry.register(heaps::registration());
    registry.register(clobber::registration());
    registry.register(value::registration());
    registry.register(amazons::registration());
    registry.register(nogo::registration());
    registry.register(graphs::col::registration());
    registry.register(graphs::snort::registration());
    registry.register(graphs::node_kayles::registration());
    registry.register(graphs::arc_kayles::registration());
    registry.register(graphs::digraph_placement::registration());
    registry.register(cakes::cutcake::registration());
    registry.register(cakes::maundy_cake::registration());
    registry.register(scoring_value::registration());
    registry.register(graphs::influence::registration());
    registry.register(graphs::incidence::registration());
    registry
}
