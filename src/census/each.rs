//! The common shape of a census: one row for each position.

use anyhow::Result;

use super::tabulate::{MEMBER_BYTES, Tabulate};
use super::{Job, Piece, Work};
use crate::rulesets::kit::Member;
use crate::store::{Cell, Column, Rows};

/// A position and what was found about it.
#[derive(Default)]
pub struct About<T> {
    pub member: Member,
    pub found: T,
}

impl<T: 'static> About<T> {
    /// `size`, `ordinal` and `position`, then the columns of what was found.
    pub fn columns(job: &Job, found: Vec<Column<T>>) -> Vec<Column<Self>> {
        let mut columns = vec![
            Column::new(
                "size",
                "Coins, squares, cells, edges or counters; for a value, its birthday.",
                |row: &Self| row.member.size,
            ),
            Column::optional(
                "ordinal",
                "Place within its size and variant, from 0, in dictionary order. Null for a listed position.",
                |row: &Self| row.member.ordinal,
            ),
            Column::text("position", "The position, as text.", |row: &Self| &row.member.position)
                .holding(job.population.holds(&job.game)),
        ];
        columns.extend(Column::within(found, |row: &Self| &row.found));
        columns
    }

    /// Writes a row, under the variant keys that its position fixes.
    pub fn push(out: &mut Rows<'_, Self>, member: &Member, found: T) -> Result<()> {
        for &(key, number) in &member.dimensions {
            out.set_constant(key, Cell::Integer(number.into()));
        }
        out.push(&About { member: member.clone(), found })
    }

    /// Writes a row for each member of a piece.
    pub fn push_each(
        work: &mut Work<'_>,
        piece: &Piece,
        out: &mut Rows<'_, Self>,
        mut solve: impl FnMut(&mut Work<'_>, &Member) -> Result<T>,
    ) -> Result<()> {
        for member in work.job.population.members_at(&work.job.game, piece.places())? {
            About::push(out, &member, work.on(&member, &mut solve)?)?;
        }
        Ok(())
    }
}

/// The work of a row that is solved from its text, in rows of a simple census.
const COST: u64 = 16;

pub fn pieces_each(job: &Job) -> Result<Vec<Piece>> {
    Piece::ranges(job.count()?, COST)
}

/// A census given by what it finds about one position.
pub struct Each<T> {
    pub columns: fn() -> Vec<Column<T>>,
    pub solve: fn(&mut Work<'_>, &Member) -> Result<T>,
}

impl<T: 'static> Tabulate for Each<T> {
    type Row = About<T>;

    fn columns(&self, job: &Job) -> Vec<Column<About<T>>> {
        About::columns(job, (self.columns)())
    }

    fn known_rows(&self, job: &Job) -> Result<Option<u128>> {
        job.count().map(Some)
    }

    fn memory_to_start(&self, _: &Job, piece: &Piece) -> Result<f64> {
        Ok(MEMBER_BYTES * piece.length() as f64)
    }

    fn pieces(&self, job: &Job) -> Result<Vec<Piece>> {
        pieces_each(job)
    }

    fn rows(&self, work: &mut Work<'_>, piece: &Piece, out: &mut Rows<'_, About<T>>) -> Result<()> {
        About::push_each(work, piece, out, self.solve)
    }
}
