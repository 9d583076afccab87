//! How a census sizes up its work, cuts it into pieces and computes a piece.

use std::ops::Range;

use anyhow::{Result, ensure};

use super::{Job, Work};
use crate::rulesets::kit::Span;
use crate::rulesets::kit::settings::{Accepts, Setting};
use crate::store::{Cell, Column, Field, Holds, Rows, Sink, Type};

/// The most rows of one size and variant. Beyond this, the list of parts would itself be too large.
pub const MOST_ROWS: u128 = 1 << 44;

const EVERY_PLACE: Range<u64> = 0..u64::MAX;

/// The bytes of one position in a list of members.
pub const MEMBER_BYTES: f64 = 200.0;

/// How the cost of a piece can be found without solving it all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sampling {
    /// Any run of its places can be solved alone.
    Runs,
    /// The same, and nearly all the work is solving positions, which ends when the population is solved.
    RunsOfPositions,
    /// It is a family, in which one position may lead to most others. So smaller ones must stand for it.
    SmallerFamilies,
    /// Its rows depend on the whole population.
    SmallerPopulations,
}

impl Sampling {
    pub fn is_by_runs(self) -> bool {
        matches!(self, Sampling::Runs | Sampling::RunsOfPositions)
    }
}

/// The rows of one part. Pieces depend on the job alone, never on threads or shards.
#[derive(Clone)]
pub struct Piece {
    pub span: Span,
    /// The number of rows, if it is known beforehand. Each row then has a place: see [`Piece::narrowed`].
    pub rows: Option<u64>,
    /// The work, in units of about one row of a simple census.
    pub cost: u64,
}

impl Piece {
    /// Consecutive places, in pieces small enough to share out and large enough to be worth a file.
    pub fn ranges(total: u128, cost_per_row: u64) -> Result<Vec<Piece>> {
        ensure!(total <= MOST_ROWS, "{total} rows of one size are above the limit of {MOST_ROWS}");
        let (length, total) = (Piece::range_length(total, cost_per_row), total as u64);
        let piece = |start: u64| {
            let rows = length.min(total - start);
            Piece {
                span: Span::Ordinals(start..start + rows),
                rows: Some(rows),
                cost: rows.saturating_mul(cost_per_row),
            }
        };
        Ok((0..total.max(1)).step_by(length as usize).map(piece).collect())
    }

    fn range_length(total: u128, cost_per_row: u64) -> u64 {
        (total.min(MOST_ROWS) as u64).div_ceil(32).clamp(((1 << 16) / cost_per_row).max(1 << 10), 1 << 24)
    }

    /// The whole job as one piece.
    pub fn whole(cost: u128) -> Vec<Piece> {
        vec![Piece { span: Span::Ordinals(EVERY_PLACE), rows: None, cost: cost.min(1 << 50) as u64 }]
    }

    /// Some consecutive places, for a sample.
    pub fn of_places(places: Range<u64>) -> Piece {
        Piece { span: Span::Ordinals(places), rows: None, cost: 0 }
    }

    /// The places that a piece of consecutive places covers.
    pub fn places(&self) -> Range<u64> {
        match &self.span {
            Span::Ordinals(places) => places.clone(),
            Span::Families(_) => unreachable!("only the positions census cuts by family"),
        }
    }

    pub fn length(&self) -> u64 {
        self.places().end - self.places().start
    }

    /// The piece that holds just the row at `offset`, whose `ordinal` column is given, if rows can be computed singly.
    pub fn narrowed(&self, offset: u64, ordinal: Option<u64>) -> Option<Piece> {
        let place = match &self.span {
            Span::Ordinals(places) => self.rows.map(|_| places.start + offset)?,
            Span::Families(_) => ordinal?,
        };
        Some(Piece { span: Span::Ordinals(place..place + 1), rows: Some(1), cost: 1 })
    }
}

pub trait Tabulate: Sync {
    type Row: 'static;

    fn columns(&self, job: &Job) -> Vec<Column<Self::Row>>;
    fn pieces(&self, job: &Job) -> Result<Vec<Piece>>;
    fn rows(&self, work: &mut Work<'_>, piece: &Piece, out: &mut Rows<'_, Self::Row>) -> Result<()>;

    /// The number of rows, if it is known without solving them.
    fn known_rows(&self, _job: &Job) -> Result<Option<u128>> {
        Ok(None)
    }

    /// The bytes of the lists that a piece makes before it solves anything. A sample of its rows would not show them.
    fn memory_to_start(&self, _job: &Job, _piece: &Piece) -> Result<f64> {
        Ok(0.0)
    }

    fn sampling(&self, piece: &Piece) -> Sampling {
        if piece.span == Span::Ordinals(EVERY_PLACE) { Sampling::SmallerPopulations } else { Sampling::Runs }
    }

    /// The piece of a small job that stands for the pieces of larger ones.
    fn miniature(&self, job: &Job) -> Result<Piece> {
        Ok(self.pieces(job)?.swap_remove(0))
    }
}

/// A [`Tabulate`] with its row type hidden, and the variant's keys added as leading columns.
pub trait AnyTabulate: Sync {
    fn fields(&self, job: &Job) -> Vec<Field>;
    fn pieces(&self, job: &Job) -> Result<Vec<Piece>>;
    fn write(&self, work: &mut Work<'_>, piece: &Piece, sink: Sink<'_>) -> Result<()>;
    fn known_rows(&self, job: &Job) -> Result<Option<u128>>;
    fn memory_to_start(&self, job: &Job, piece: &Piece) -> Result<f64>;
    fn sampling(&self, piece: &Piece) -> Sampling;
    fn miniature(&self, job: &Job) -> Result<Piece>;
}

impl<T: Tabulate> AnyTabulate for T {
    fn fields(&self, job: &Job) -> Vec<Field> {
        let constants = variant_columns(job).into_iter().map(|(field, _)| field);
        constants.chain(self.columns(job).iter().map(|column| column.field)).collect()
    }

    fn pieces(&self, job: &Job) -> Result<Vec<Piece>> {
        Tabulate::pieces(self, job)
    }

    fn known_rows(&self, job: &Job) -> Result<Option<u128>> {
        Tabulate::known_rows(self, job)
    }

    fn memory_to_start(&self, job: &Job, piece: &Piece) -> Result<f64> {
        Tabulate::memory_to_start(self, job, piece)
    }

    fn sampling(&self, piece: &Piece) -> Sampling {
        Tabulate::sampling(self, piece)
    }

    fn miniature(&self, job: &Job) -> Result<Piece> {
        Tabulate::miniature(self, job)
    }

    fn write(&self, work: &mut Work<'_>, piece: &Piece, sink: Sink<'_>) -> Result<()> {
        let mut rows = Rows::new(variant_columns(work.job), self.columns(work.job), sink);
        self.rows(work, piece, &mut rows)?;
        rows.flush()
    }
}

fn variant_columns(job: &Job) -> Vec<(Field, Cell)> {
    let columns = job.game.variant.iter().map(|(key, setting)| {
        let kind = match key.accepts {
            Accepts::Flag(_) => Type::Bool,
            Accepts::Number { .. } => Type::Integer,
            Accepts::Numbers | Accepts::Choice(_) | Accepts::Text(_) => Type::Text,
        };
        let cell = match setting {
            None => Cell::Null,
            Some(&Setting::Flag(flag)) => Cell::Bool(flag),
            Some(&Setting::Number(number)) => Cell::Integer(number.into()),
            Some(other) => Cell::Text(other.to_string()),
        };
        (Field { name: key.name, meaning: key.meaning, kind, holds: Holds::Plain }, cell)
    });
    columns.collect()
}
