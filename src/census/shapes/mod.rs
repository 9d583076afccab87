//! The shapes of a census: how it cuts up a job, and which of its populations' members make a row.
//!
//! | Shape | Rows for |
//! |---|---|
//! | [`FactTable`] | each position, with its facts |
//! | [`SearchTable`] | the same, for the positions that a search tries |
//! | [`EachPosition`] | each position, with columns of the census's own |
//! | [`EachPair`] | each pair of positions |
//! | [`WholePopulation`] | a population that is solved as one, or each of its sizes |

mod each_pair;
mod each_position;
mod fact_table;
pub(super) mod leading;
mod output;
mod searched;
mod whole_population;

use anyhow::Result;

use super::{Job, PartSolver};
use crate::populations::Work;
use crate::solve::Span;
use crate::store::{Field, Mirror, Rows};

pub use each_pair::{EachPair, PairColumns};
pub use each_position::{EachPosition, Visited};
pub use fact_table::FactTable;
pub use output::{Out, Output};
pub use searched::{IS_RECORD, PASSED_OVER, SearchTable};
pub use whole_population::WholePopulation;

/// The work of a row that is solved apart from its neighbours, in the units of [`Work::cost_each`].
pub const COST_APART: u64 = 16;

/// One of the tables that a census writes.
#[derive(Clone)]
pub struct Layout {
    /// A companion of the census's own table is called `TABLE_suffix`.
    pub suffix: Option<&'static str>,
    /// What one row is, to follow "one row for each".
    pub row: &'static str,
    pub fields: Vec<Field>,
}

impl Layout {
    /// Refuses a column that a user has named as another is. SQL does not tell letter cases apart.
    pub fn check_names(&self) -> Result<(), String> {
        for (place, field) in self.fields.iter().enumerate() {
            let mut earlier = self.fields[..place].iter();
            if earlier.any(|other| other.name.eq_ignore_ascii_case(&field.name)) {
                return Err(format!(
                    "two columns would be called \"{}\"; give your own another name",
                    field.name
                ));
            }
        }
        Ok(())
    }

    /// The name of the census, or `census/suffix` for a companion.
    pub fn kind(&self, census: &str) -> String {
        self.suffix
            .map_or(census.to_owned(), |suffix| format!("{census}/{suffix}"))
    }
}

pub trait Shape: Sync {
    /// The census's own table, and then its companions.
    fn layouts(&self, job: &Job) -> Vec<Layout>;

    fn work(&self, job: &Job) -> Result<Work>;

    /// Whether its own table speaks of each position, or each pair, of the job's sizes.
    fn has_every_position(&self, _job: &Job) -> bool {
        true
    }

    /// If a row stands for both orders of a pair: how its columns change with the order.
    fn exchange(&self, _job: &Job) -> Option<Vec<Mirror>> {
        None
    }

    /// Solves a span once, for every table that is open. Each comes with its place among the
    /// layouts.
    fn fill(
        &self,
        solver: &mut PartSolver<'_>,
        span: &Span,
        tables: &mut [(usize, Rows<'_>)],
    ) -> Result<()>;
}
