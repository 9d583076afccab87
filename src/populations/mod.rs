//! Which positions of a game a table is about: numbered ones, a list, a family, regions, or those
//! that a search tries.
//!
//! A new way to choose positions belongs here, as a [`Population`].

mod family;
mod listed;
mod numbered;
mod regions;
mod search;
mod work;

use std::any::Any;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use anyhow::{Context, Result};
use smallvec::SmallVec;

use crate::boards::symmetry::Isometry;
use crate::game::Calculator;
use crate::registration::Game;
use crate::settings::Setting;
use crate::solve::{
    AnySolver, AtPosition, Block, Position, Sharing, Solution, Span, Sweep, Wanted,
};
use crate::store::{Field, Holds};

pub use family::{Family, Held, Interpolation, Parameter, ParameterFormula, Parameters, Template};
pub use listed::{Listed, MOST_LISTED};
pub use numbered::Numbered;
pub use regions::{LARGEST_REGION, Regions};
pub use search::{SEED, SearchPopulation, SearchSettings};
pub use work::{LEAST_COST, Load, MOST_ROWS, Work, groups};

pub type Numbers = SmallVec<[i64; 2]>;

/// A position in a population.
#[derive(Clone)]
pub struct Member {
    /// Absent for a position that a user listed.
    pub ordinal: Option<i64>,
    pub position: Position,
    /// One for each of its population's [`fields`](Population::fields).
    pub numbers: Numbers,
}

impl Member {
    pub fn label(&self) -> Label<'_> {
        Label {
            size: self.position.size,
            ordinal: self.ordinal,
            text: &self.position.text,
            dimensions: &self.position.dimensions,
            numbers: &self.numbers,
            cells: &self.position.cells,
        }
    }
}

/// What the leading columns of a row say of its position.
pub struct Label<'a> {
    pub size: Option<i64>,
    pub ordinal: Option<i64>,
    pub text: &'a str,
    pub dimensions: &'a [(&'static str, Option<i64>)],
    pub numbers: &'a [i64],
    pub cells: &'a [Option<Setting>],
}

impl Label<'_> {
    pub fn numbered(size: u32, ordinal: i64, text: &str) -> Label<'_> {
        Label {
            size: Some(size.into()),
            ordinal: Some(ordinal),
            text,
            dimensions: &[],
            numbers: &[],
            cells: &[],
        }
    }
}

/// What it takes to solve a span of a population.
pub struct Solving<'a, 'rules> {
    pub solver: &'a mut (dyn AnySolver + 'rules),
    pub calculator: &'a mut Calculator,
    /// The steps allowed for each position, with its facts.
    pub budget: u64,
    pub wanted: Wanted,
    /// Whether a member may be met again, so that its value is worth remembering.
    pub members_recur: bool,
}

impl Solving<'_, '_> {
    fn sweep<'span>(&self, size: u32, span: &'span Span) -> Sweep<'span> {
        Sweep {
            size,
            span,
            wanted: self.wanted,
            budget: self.budget,
        }
    }
}

pub type Visitor<'a> = &'a mut dyn FnMut(&mut Calculator, &Label<'_>, &Solution) -> Result<()>;

/// Takes the size of some rows, and the rows.
pub type SizedBlockVisitor<'a> = &'a mut dyn FnMut(&mut Calculator, u32, &Block<'_>) -> Result<()>;

/// Some positions of one game, in a fixed order. A member's *place* is its number in that order,
/// from 0.
pub trait Population: Any + Send + Sync {
    fn game(&self) -> &Game;

    /// The number of its places.
    fn count(&self) -> Result<u128>;

    /// Places past the end are left out.
    fn members_at(&self, places: Range<u64>) -> Result<Vec<Member>>;

    /// A text that differs whenever the members of one size do. It is part of every digest, so its
    /// spelling must not change.
    fn fingerprint(&self) -> String;

    /// Whether the members' texts are games.
    fn holds(&self) -> Holds;

    /// A population like this one that costs less, from which a forecast can be scaled up.
    fn smaller(&self) -> Option<Arc<dyn Population>>;

    /// The sizes of which it has every position of its kind.
    fn sizes(&self) -> Option<RangeInclusive<u32>> {
        None
    }

    /// The same kind of population on other sizes, if it has sizes.
    fn of_sizes(&self, _sizes: RangeInclusive<u32>) -> Option<Arc<dyn Population>> {
        None
    }

    /// The columns of whole numbers that it puts after `position`.
    fn fields(&self) -> Vec<Field> {
        Vec::new()
    }

    /// What a report says of it, beside its sizes or its length.
    fn description(&self) -> Option<String> {
        None
    }

    /// The kind of position that it has all of, in the plural, if its sizes have others too.
    fn kind(&self) -> Option<&str> {
        None
    }

    /// If each member stands for its images under a group: that group, and whether each of its
    /// members negates the game.
    fn symmetries(&self) -> &[(Isometry, bool)] {
        &[]
    }

    /// Whether some of its places have no member.
    fn has_gaps(&self) -> bool {
        false
    }

    /// The members that a user wrote, and that a census may have to refuse.
    fn listed(&self) -> &[Member] {
        &[]
    }

    /// How many members lie in each set that no move leaves. Empty if there are no such families.
    fn family_sizes(&self) -> Vec<u64> {
        Vec::new()
    }

    fn sharing(&self) -> Sharing {
        Sharing::None
    }

    /// Whether one part should hold several sizes, since each has few members.
    fn has_sizes_that_go_together(&self) -> bool {
        false
    }

    /// The fastest way to solve a span, which gives only values. `None` if there is no such way.
    fn solve_blocks(
        &self,
        _chunk: &Span,
        _solving: Solving<'_, '_>,
        _visit: SizedBlockVisitor<'_>,
    ) -> Option<Result<()>> {
        None
    }

    fn members(&self) -> Result<Vec<Member>> {
        self.members_at(0..u64::MAX)
    }

    /// Solves and visits each member of a span. An error names the position.
    fn solve_each(
        &self,
        span: &Span,
        mut solving: Solving<'_, '_>,
        visit: Visitor<'_>,
    ) -> Result<()> {
        solve_one_by_one(&self.members_at(span.places())?, &mut solving, visit)
    }
}

/// For a population that goes by size: the ordinals of each size that some places cover.
fn places_by_size(
    places: Range<u64>,
    sizes: RangeInclusive<u32>,
    count: impl Fn(u32) -> Result<u128>,
) -> Result<Vec<(u32, Range<u64>)>> {
    let mut covered = Vec::new();
    let mut before = 0u64;
    for size in sizes {
        let count = u64::try_from(count(size)?).unwrap_or(u64::MAX);
        let end = places.end.saturating_sub(before).min(count);
        let ordinals = places.start.saturating_sub(before)..end;
        if !ordinals.is_empty() {
            covered.push((size, ordinals));
        }
        before = before.saturating_add(count);
    }
    Ok(covered)
}

fn solve_one_by_one(
    members: &[Member],
    solving: &mut Solving<'_, '_>,
    visit: Visitor<'_>,
) -> Result<()> {
    let Solving {
        solver, calculator, ..
    } = solving;
    let is_value_enough = solving.wanted == Wanted::VALUE && !calculator.is_textbook();
    solver.foresee(&mut members.iter().map(|member| &member.position))?;
    for member in members {
        calculator.set_budget(solving.budget);
        let solution = match is_value_enough && !solving.members_recur {
            true => solver
                .value_once(&mut calculator.engine, &member.position)
                .map(Solution::from),
            false => solver.answer(calculator, &member.position, solving.wanted),
        };
        solution
            .map(|solution| solution.with_graph(member.position.graph))
            .and_then(|solution| visit(calculator, &member.label(), &solution))
            .with_context(|| AtPosition(member.position.text.clone()))?;
    }
    Ok(())
}
