//! The methods that solve a position of any game, and the one trait through which they see it.
//!
//! A method belongs here if it serves a whole kind of games. Nothing here names a particular one.
//! [`choice`] says which method answers which question, and why.

mod adapter;
mod any;
mod choice;
mod evaluator;
mod floor;
mod impartial;
mod line;
mod loopy;
mod loopy_solution;
mod memo;
mod methods;
pub mod nim;
mod nimbers;
mod position;
mod ruleset;
mod search;
mod sharing;
mod shelves;
mod sums;
mod sweep;
pub mod table;
#[cfg(test)]
mod tests;
mod transpositions;

pub use any::{AnyRuleset, AnySolver, Play, SCORED};
pub use floor::{Floor, PARTS_OF_A_MOVE};
pub use loopy_solution::{LoopySolution, LoopyWanted};
pub use memo::Solver;
pub use methods::Methods;
pub use position::{AtPosition, Played, Position, Scores, Solution, Terms, Wanted};
pub use ruleset::{Band, Bands, LEAD_OF_A_MOVE, Moves, Prospects, Ruleset};
pub use sharing::SharedSolver;
pub use sums::{MOST_TERMS, outer_pieces, parse_terms, sum_of};
pub use sweep::{Block, BlockVisitor, Sharing, Span, Sweep, SweepVisitor, Sweeper};
