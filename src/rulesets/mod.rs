//! The games, one file each.

pub mod clobber;
pub mod domineering;
pub mod hackenbush;
pub mod heaps;
pub(crate) mod kit;
mod registry;
pub(crate) mod take_ends;
#[cfg(test)]
mod tests;
pub mod toads_and_frogs;
pub(crate) mod value;

pub(crate) use registry::{Description, Game, Registration, Registry};

/// The rulesets that come with the program.
pub(crate) fn built_in() -> Registry {
    let mut registry = Registry::default();
    registry.register(take_ends::registration());
    registry.register(toads_and_frogs::registration());
    registry.register(domineering::registration());
    registry.register(hackenbush::registration());
    registry.register(heaps::registration());
    registry.register(clobber::registration());
    registry.register(value::registration());
    registry
}
