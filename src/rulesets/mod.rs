//! The games, one file each.

mod amazons;
mod cakes;
pub mod clobber;
pub mod domineering;
mod graphs;
pub mod hackenbush;
pub mod heaps;
pub(crate) mod kit;
mod nogo;
pub(crate) mod patterns;
mod registry;
pub(crate) mod scoring_value;
mod search;
mod table;
pub(crate) mod take_ends;
#[cfg(test)]
mod tests;
pub mod toads_and_frogs;
pub(crate) mod value;

pub(crate) use registry::{Description, Game, Registration, Registry, Spelling};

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
