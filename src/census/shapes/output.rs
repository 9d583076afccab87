//! One table of a census that has columns of its own.

use std::marker::PhantomData;

use anyhow::Result;

use super::{Layout, leading};
use crate::census::row::{Columnar, fields_of};
use crate::census::{Job, PartSolver};
use crate::populations::Member;
use crate::store::Rows;

/// A table's columns, and the rows that it takes from a `Subject` that has been solved.
pub struct Output<Subject, Row> {
    suffix: Option<&'static str>,
    row: &'static str,
    /// Whether a row starts with a position.
    is_labelled: bool,
    /// The flag of the table without which this one is not written.
    only_with: Option<&'static str>,
    rows: WriteRows<Subject, Row>,
}

type WriteRows<Subject, Row> =
    fn(&mut PartSolver<'_>, &Subject, &mut Out<'_, '_, Row>) -> Result<()>;

impl<Subject, Row> Output<Subject, Row> {
    /// `row` says what one row is, to follow "one row for each".
    pub const fn new(row: &'static str, rows: WriteRows<Subject, Row>) -> Self {
        Output {
            suffix: None,
            row,
            is_labelled: true,
            only_with: None,
            rows,
        }
    }

    pub const fn without_positions(self) -> Self {
        Output {
            is_labelled: false,
            ..self
        }
    }

    pub const fn companion(self, suffix: &'static str) -> Self {
        Output {
            suffix: Some(suffix),
            ..self
        }
    }

    pub const fn only_with(self, flag: &'static str) -> Self {
        Output {
            only_with: Some(flag),
            ..self
        }
    }
}

impl<Row: Columnar> Output<Row, Row> {
    /// The table in which what is solved is the row.
    pub const fn one_row(row: &'static str) -> Self {
        Output::new(row, |_, solved, out| out.push(solved))
    }
}

impl<Row: Columnar> Output<Vec<Row>, Row> {
    /// The table in which what is solved is the rows.
    pub const fn each_row(row: &'static str) -> Self {
        Output::new(row, |_, solved, out| out.push_all(solved))
    }
}

/// Where an [`Output`] puts its rows.
pub struct Out<'a, 'sink, Row> {
    rows: &'a mut Rows<'sink>,
    row: PhantomData<Row>,
    /// The member that was solved, if it was not the whole population.
    member: Option<&'a Member>,
}

impl<Row: Columnar> Out<'_, '_, Row> {
    pub fn push(&mut self, row: &Row) -> Result<()> {
        if let Some(member) = self.member {
            leading::append_label(self.rows, &member.label());
        }
        row.append_to(self.rows);
        self.rows.end_row()
    }

    pub fn push_all(&mut self, rows: &[Row]) -> Result<()> {
        rows.iter().try_for_each(|row| self.push(row))
    }

    /// A row about one member of a whole population.
    pub fn push_for(&mut self, member: &Member, row: &Row) -> Result<()> {
        leading::append_label(self.rows, &member.label());
        row.append_to(self.rows);
        self.rows.end_row()
    }

    /// The offset in the part of the next row.
    pub fn next_offset(&self) -> u64 {
        self.rows.count()
    }
}

/// An [`Output`] with any type of row.
pub trait AnyOutput<Subject>: Sync {
    /// `None` if the job does not want this table.
    fn layout(&self, job: &Job) -> Option<Layout>;

    fn write(
        &self,
        solver: &mut PartSolver<'_>,
        subject: &Subject,
        member: Option<&Member>,
        rows: &mut Rows<'_>,
    ) -> Result<()>;
}

impl<Subject, Row: Columnar> AnyOutput<Subject> for Output<Subject, Row> {
    fn layout(&self, job: &Job) -> Option<Layout> {
        let mut fields = if self.is_labelled {
            leading::position_fields(job)
        } else {
            leading::variant_fields(job)
        };
        fields.extend(fields_of::<Row>());
        let is_wanted = self.only_with.is_none_or(|flag| job.options.flag(flag));
        is_wanted.then_some(Layout {
            suffix: self.suffix,
            row: self.row,
            fields,
        })
    }

    fn write(
        &self,
        solver: &mut PartSolver<'_>,
        subject: &Subject,
        member: Option<&Member>,
        rows: &mut Rows<'_>,
    ) -> Result<()> {
        let row = PhantomData;
        (self.rows)(solver, subject, &mut Out { rows, row, member })
    }
}

/// A census's tables. One that may not be wanted comes last, so that the others keep their places.
pub type Outputs<Subject> = &'static [&'static dyn AnyOutput<Subject>];
