//! Games on graphs. They read graph6 or digraph6, and number nothing: lists of graphs come from
//! a generator such as nauty's `geng`.

pub(super) mod arc_kayles;
pub(super) mod col;
mod colouring;
mod deletion;
pub(super) mod digraph_placement;
pub(super) mod incidence;
pub(super) mod influence;
pub(super) mod node_kayles;
mod scored;
pub(super) mod snort;
