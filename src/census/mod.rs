//! The kinds of table. A census says what a row is and computes rows; it never counts them.

mod antichain;
mod coins;
mod company;
mod cuts;
mod each;
mod job;
mod misere;
mod pairs;
mod positions;
mod stalks;
mod tabulate;
mod values;

pub use job::{AtMember, Job, Partner, Population, Work};
pub use tabulate::{Piece, Sampling};

use crate::rulesets::Entry;
use crate::rulesets::kit::settings::{Key, Settings};

/// Every census that a pipeline file can name.
pub const ALL: &[&Census] = &[
    &coins::SCORES,
    &coins::SCORE_COUNTS,
    &coins::OPENINGS,
    &coins::SCORE_PAIRS,
    &positions::POSITIONS,
    &values::VALUES,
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
];

/// The steps that one position given by a user may take, unless a budget is set.
pub const DEFAULT_BUDGET: u64 = 50_000_000;

/// A kind of table.
pub struct Census {
    pub name: &'static str,
    /// What one row is, to follow "one row for each".
    pub row: &'static str,
    /// The table keys of this census, beyond those of every table.
    pub keys: &'static [Key],
    /// The one ruleset that it is for; `None` means any that has values.
    pub ruleset: Option<&'static str>,
    pub scope: Scope,
    pub with: With,
    pub companions: &'static [Companion],
    /// Refuses positions that the ruleset allows and this census does not.
    pub admits: fn(&Job) -> anyhow::Result<()>,
    /// Raise this when a change alters any row, so that stored parts become stale.
    pub revision: u32,
    pub method: &'static dyn tabulate::AnyTabulate,
}

/// What the rows of one size depend on, which decides what raising `size.to` recomputes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// That size alone.
    Size,
    /// That size and the smaller ones of the table.
    UpToSize,
    /// All sizes, which make one population.
    Whole,
    /// That size alone, and the table cannot list its games.
    NumberedSize,
}

/// Whether a table names a second population.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum With {
    Never,
    /// Without one, the table has the unordered pairs of its own population.
    Optional,
    Required,
}

/// A further table that comes with a census, named `TABLE_suffix`.
pub struct Companion {
    pub suffix: &'static str,
    pub census: &'static Census,
    pub wanted: fn(&Settings) -> bool,
}

impl Census {
    const fn new(name: &'static str, row: &'static str, method: &'static dyn tabulate::AnyTabulate) -> Census {
        Census {
            name,
            row,
            keys: &[],
            ruleset: None,
            scope: Scope::Size,
            with: With::Never,
            companions: &[],
            admits: |_| Ok(()),
            revision: 1,
            method,
        }
    }

    pub fn suits(&self, entry: &Entry) -> bool {
        self.ruleset.map_or(!is_scoring(entry), |name| name == entry.name)
    }

    /// The census that gives a ruleset's usual columns.
    pub fn usual(entry: &Entry) -> &'static Census {
        if is_scoring(entry) { &coins::SCORES } else { &positions::POSITIONS }
    }
}

pub fn is_scoring(entry: &Entry) -> bool {
    coins::SCORES.ruleset == Some(entry.name)
}
