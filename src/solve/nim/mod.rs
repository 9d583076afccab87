//! Impartial games on heaps, by their nim-sequences and the periods of those.

pub mod period;
pub mod rule;
pub mod sequence;
