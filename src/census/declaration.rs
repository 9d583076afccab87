//! What a census declares about itself.

use std::any::TypeId;

use anyhow::Result;

use super::job::Job;
use super::shapes::{SearchTable, Shape};
use crate::facts::{Fact, Selection};
use crate::registration::Registration;
use crate::settings::{Key, Settings};
use crate::solve::{Play, Span};
use crate::store::StoredRows;

/// A kind of table.
pub struct Census {
    pub name: &'static str,
    pub(super) shape: &'static dyn Shape,
    /// The table keys of this census, beyond those of every table.
    pub keys: &'static [Key],
    pub applies_to: AppliesTo,
    pub depends_on: DependsOn,
    pub with: With,
    /// For a census that lists no positions, and so can go past the sizes that are numbered.
    pub largest_size: Option<u32>,
    /// The facts that it gives with these options, if it is a table of facts to which a user can
    /// add.
    pub facts: Option<fn(&Settings) -> Vec<&'static Fact>>,
    /// Refuses positions that the ruleset allows and this census does not.
    pub admits: fn(&Job) -> Result<()>,
    /// Leaves out columns that the jobs of a table, taken together, cannot all fill.
    pub settle_columns: fn(&mut [Job]),
    /// Whether running out of the budget gives a row and not an error. The budget is then never
    /// unlimited, and is in each part's digest.
    pub budget_shapes_rows: bool,
    pub certificates: Option<Certificates>,
    /// Whether the costs of smaller sizes show those of larger ones. If not, it must keep within
    /// the memory by itself.
    pub is_foreseeable: bool,
    /// Raise this when a change alters any row, so that stored parts become stale.
    pub revision: u32,
}

/// How a census's rows prove themselves, so that they need not be solved again.
#[derive(Clone, Copy)]
pub struct Certificates {
    /// So many of its first tables hold them.
    pub tables: usize,
    /// Takes a span's part of each of those tables, and gives the number of certificates.
    pub recheck: fn(&Job, &Span, &mut [StoredRows]) -> Result<usize>,
}

#[derive(Clone, Copy)]
pub enum AppliesTo {
    /// Any game that is won in this way.
    Play(Play),
    /// The games whose positions have terms of this type, which the census looks into.
    Terms(fn() -> TypeId),
}

/// What the rows of one size depend on, which decides what raising `size.to` recomputes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DependsOn {
    /// That size alone.
    Size,
    /// That size and the smaller ones of the table.
    SizesSoFar,
    /// All sizes, which make one population.
    AllSizes,
    /// That size alone, and the table cannot list its games.
    SizeNumber,
    /// The same, but one pass gives the rows of all the smaller sizes too.
    SizeNumberInOnePass,
}

impl DependsOn {
    pub fn takes_lists(self) -> bool {
        !matches!(self, DependsOn::SizeNumber | DependsOn::SizeNumberInOnePass)
    }
}

/// Whether a table names a second population.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum With {
    Never,
    /// Without one, the table has the unordered pairs of its own population.
    Optional,
    Required,
}

impl Census {
    pub(super) const fn new(name: &'static str, shape: &'static dyn Shape) -> Census {
        Census {
            name,
            shape,
            keys: &[],
            applies_to: AppliesTo::Play(Play::LastMove),
            depends_on: DependsOn::Size,
            with: With::Never,
            largest_size: None,
            facts: None,
            admits: |_| Ok(()),
            settle_columns: |_| (),
            budget_shapes_rows: false,
            certificates: None,
            is_foreseeable: true,
            revision: 1,
        }
    }

    pub(super) const fn of_pairs(name: &'static str, shape: &'static dyn Shape) -> Census {
        Census {
            depends_on: DependsOn::SizesSoFar,
            with: With::Optional,
            ..Census::new(name, shape)
        }
    }

    pub(super) fn shape_of(&self, job: &Job) -> &'static dyn Shape {
        match job.population.search() {
            Some(_) => &SearchTable,
            None => self.shape,
        }
    }

    pub fn suits(&self, ruleset: &Registration) -> bool {
        match self.applies_to {
            AppliesTo::Play(play) => play == ruleset.play,
            AppliesTo::Terms(term_type) => term_type() == ruleset.term_type,
        }
    }

    /// The facts that it gives before a user adds any.
    pub fn preset(&self, options: &Settings) -> Selection {
        Selection::preset(self.facts.map_or_else(Vec::new, |facts| facts(options)))
    }
}
