//! The kinds of table. Each is a preset of one of a few [`shapes`], and computes rows; none counts
//! them.
//!
//! A new column about one position belongs in `facts`. Only a new kind of row belongs here.

mod antichain;
mod coins;
mod company;
mod coverage;
mod cuts;
mod declaration;
mod formulas;
mod job;
mod loopy;
mod misere;
mod pairs;
mod part_solver;
mod periods;
mod positions;
pub mod quotients;
mod row;
mod scoring;
mod shapes;
mod sharing;
mod stalks;
mod tables;

use crate::registration::Registration;
use crate::solve::Play;

pub use declaration::{AppliesTo, Census, Certificates, DependsOn, With};
pub use job::Job;
pub use loopy::LOOPY;
pub use part_solver::PartSolver;
pub use positions::OUTCOMES;
pub use shapes::{IS_RECORD, Layout, PASSED_OVER};
pub use sharing::SharedGroups;

/// Every census that a pipeline file can name.
pub const ALL: &[&Census] = &[
    &positions::SCORES,
    &coins::SCORE_COUNTS,
    &coins::OPENINGS,
    &coins::SCORE_PAIRS,
    &positions::POSITIONS,
    &positions::VALUES,
    &pairs::COMPARISONS,
    &pairs::DIFFERENCES,
    &pairs::SUMS,
    &pairs::COMPOUNDS,
    &pairs::BRACKETS,
    &pairs::REDUCTIONS,
    &pairs::TRANSLATIONS,
    &pairs::SUBSTITUTIONS,
    &company::COMPANY,
    &antichain::ANTICHAIN,
    &cuts::CUTS,
    &stalks::STALKS,
    &misere::SIGNATURES,
    &misere::SEPARATION,
    &misere::CLOSURES,
    &misere::MISERE_GAMES,
    &OUTCOMES,
    &LOOPY,
    &periods::PERIODS,
    &quotients::QUOTIENTS,
    &scoring::SCORING,
    &formulas::FORMULAS,
];

/// The steps that one position given by a user may take, unless a budget is set.
pub const DEFAULT_BUDGET: u64 = 50_000_000;

impl Census {
    /// The census that gives a ruleset's usual columns.
    pub fn usual(ruleset: &Registration) -> &'static Census {
        match ruleset.play {
            Play::LastMove => &positions::POSITIONS,
            Play::Scored if ruleset.is_of_coins() => &positions::SCORES,
            Play::Scored => &scoring::SCORING,
        }
    }
}
