//! What every ruleset is built from.

mod adapter;
mod any;
pub mod bitboard;
mod evaluator;
pub mod grid;
pub mod letters;
mod line;
mod loops;
mod memo;
pub mod patch;
mod picture;
mod position;
mod ruleset;
pub mod settings;
mod solver;
pub mod symmetry;
mod tuned_solver;
mod tuning;
pub mod two_colours;

pub use adapter::{parse_terms, sum_of};
pub use any::{
    AnyRuleset, AnySolver, Block, BlockVisitor, Numbering, Play, Span, Sweep, SweepVisitor,
};
pub use evaluator::Evaluator;
pub use line::Line;
pub use picture::Picture;
pub use position::{AtPosition, Played, Position, Scores, Solution, Terms, Wanted};
pub use ruleset::Ruleset;
pub use solver::Solver;
pub use symmetry::Sign;
pub use tuning::{LEAD_OF_A_MOVE, Prospects, Sharing, Shortcut, Sweeper, Tuning, Unsolved};
