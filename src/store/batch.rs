//! Rows gathered into batches.

use std::sync::Arc;

use anyhow::Result;
use arrow::array::RecordBatch;
use arrow::datatypes::{DataType, Schema, SchemaRef};

use super::builder::{Builder, Scalar};
use super::column::Data;
use super::palette::{Palette, Pick};
use super::{Cell, Field, SharedCell, Type};

/// A batch ends at a fixed row or amount of text, because the bytes of a part depend on where
/// batches end.
pub(super) const BATCH_ROWS: usize = 1 << 15;
const BATCH_TEXT: usize = 32 << 20;
/// The text is measured after every so many rows.
const ROWS_BETWEEN_MEASURES: usize = 64;

pub(super) fn arrow_schema(fields: &[Field]) -> SchemaRef {
    let field = |field: &Field| {
        let kind = match field.kind {
            Type::Bool => DataType::Boolean,
            Type::Integer => DataType::Int64,
            Type::Double => DataType::Float64,
            Type::Text => DataType::Utf8,
        };
        arrow::datatypes::Field::new(&*field.name, kind, true)
    };
    Arc::new(Schema::new(fields.iter().map(field).collect::<Vec<_>>()))
}

/// Some consecutive rows of a table.
pub struct Batch<'a> {
    rows: usize,
    pub(super) columns: Vec<Data<'a>>,
}

impl Batch<'_> {
    pub fn len(&self) -> usize {
        self.rows
    }

    pub fn row(&self, row: usize) -> Vec<Cell> {
        self.columns.iter().map(|data| data.cell(row)).collect()
    }
}

impl From<RecordBatch> for Batch<'_> {
    fn from(batch: RecordBatch) -> Self {
        Batch {
            rows: batch.num_rows(),
            columns: batch.columns().iter().cloned().map(Data::Array).collect(),
        }
    }
}

/// Where batches go.
pub type Sink<'a> = Box<dyn FnMut(Batch<'_>) -> Result<()> + 'a>;

/// Takes rows cell by cell. Leading columns hold constants, such as a variant's keys.
pub struct Rows<'a> {
    fields: Vec<Field>,
    constants: Vec<SharedCell>,
    /// One for each column that is not in the palette.
    builders: Vec<Builder>,
    palette: Palette,
    /// For each field.
    is_in_palette: Vec<bool>,
    /// The columns that are filled, and not handed on.
    pub left_out: Vec<String>,
    /// Whether each row is a batch.
    pub is_unbatched: bool,
    /// The builder of the next cell.
    column: usize,
    /// Rows in the builders, and how many of them have their constants.
    pending: usize,
    filled: usize,
    handed_on: u64,
    sink: Sink<'a>,
}

impl<'a> Rows<'a> {
    pub fn new(fields: Vec<Field>, constants: Vec<SharedCell>, sink: Sink<'a>) -> Self {
        let builders = fields.iter().map(|it| Builder::new(it.kind)).collect();
        Rows {
            is_in_palette: vec![false; fields.len()],
            left_out: Vec::new(),
            is_unbatched: false,
            fields,
            column: constants.len(),
            constants,
            builders,
            palette: Palette::default(),
            pending: 0,
            filled: 0,
            handed_on: 0,
            sink,
        }
    }

    /// Before the first row, puts some columns into a palette. Each row then [picks](Rows::pick)
    /// their cells together, and appends only the others.
    pub fn share_columns(&mut self, names: &[&str]) {
        let is_named = |field: &Field| names.contains(&&*field.name);
        self.is_in_palette = self.fields.iter().map(is_named).collect();
        let mut is_in_palette = self.is_in_palette.iter();
        self.builders
            .retain(|_| is_in_palette.next() == Some(&false));
        self.palette = Palette::of_columns(names.len());
    }

    /// The cells are in the order of the table.
    pub fn add_to_palette(&mut self, cells: impl IntoIterator<Item = SharedCell>) -> Pick {
        self.palette.add(cells)
    }

    pub fn cells_in_palette(&self) -> usize {
        self.palette.cells()
    }

    /// This comes between two rows.
    pub fn clear_palette(&mut self) -> Result<()> {
        self.flush()?;
        self.palette = Palette::of_columns(self.fields.len() - self.builders.len());
        Ok(())
    }

    #[inline]
    pub fn pick(&mut self, Pick(entry): Pick) {
        self.palette.picks.push(entry);
    }

    /// The rows that have been ended.
    pub fn count(&self) -> u64 {
        self.handed_on + self.pending as u64
    }

    /// Changes a constant for the rows that follow.
    pub fn set_constant(&mut self, name: &str, cell: SharedCell) {
        self.fill_constants();
        let constants = &self.fields[..self.constants.len()];
        if let Some(place) = constants.iter().position(|field| field.name == name) {
            self.constants[place] = cell;
        }
    }

    #[inline]
    pub fn append<T: Scalar>(&mut self, cell: Option<T>) {
        self.builders[self.column].append(cell);
        self.column += 1;
    }

    /// For a column that seldom changes from one row to the next. It takes all its cells in this
    /// way, or none.
    #[inline]
    pub fn append_steady(&mut self, integer: i64, rows: usize) {
        self.builders[self.column].repeat_integer(integer, rows);
        self.column += 1;
    }

    /// One column of several rows, which [`Rows::end_rows`] then ends.
    pub fn append_integers(&mut self, integers: &[i64]) {
        self.builders[self.column].append_integers(integers);
        self.column += 1;
    }

    /// The same for texts of one length, given one after another.
    pub fn append_texts(&mut self, texts: &str, length: usize) {
        self.builders[self.column].append_texts(texts, length);
        self.column += 1;
    }

    #[inline(always)]
    pub fn append_shared(&mut self, cell: &SharedCell) {
        self.builders[self.column].append_shared(cell);
        self.column += 1;
    }

    /// For a text that many rows take from the same place.
    #[inline]
    pub fn append_shared_text(&mut self, text: &str) {
        self.builders[self.column].append_shared_text(text);
        self.column += 1;
    }

    pub fn append_null(&mut self) {
        self.builders[self.column].append_null();
        self.column += 1;
    }

    /// `None` if the cell does not fit its column's type.
    pub(super) fn append_cell(&mut self, cell: &Cell) -> Option<()> {
        match (self.fields[self.column].kind, cell) {
            (Type::Bool, &Cell::Bool(flag)) => self.append(Some(flag)),
            (Type::Integer, &Cell::Integer(integer)) => {
                self.append(Some(i64::try_from(integer).ok()?))
            }
            (Type::Double, &Cell::Double(double)) => self.append(Some(double)),
            (Type::Text, Cell::Text(text)) => self.append(Some(text.as_str())),
            (_, Cell::Null) => self.append_null(),
            _ => return None,
        }
        Some(())
    }

    #[inline]
    pub fn end_row(&mut self) -> Result<()> {
        self.column = self.constants.len();
        self.pending += 1;
        if self.is_unbatched || self.pending.is_multiple_of(ROWS_BETWEEN_MEASURES) && self.is_full()
        {
            self.flush()?;
        }
        Ok(())
    }

    pub fn end_rows(&mut self, count: usize) -> Result<()> {
        self.column = self.constants.len();
        self.pending += count;
        if self.is_full() {
            self.flush()?;
        }
        Ok(())
    }

    fn is_full(&self) -> bool {
        let texts = self.builders.iter().map(Builder::text_bytes);
        let longest = texts.fold(self.palette.new_text_bytes, usize::max);
        self.pending >= BATCH_ROWS || longest > BATCH_TEXT
    }

    fn fill_constants(&mut self) {
        for (cell, builder) in self.constants.iter().zip(&mut self.builders) {
            builder.repeat(cell, self.pending - self.filled);
        }
        self.filled = self.pending;
    }

    /// Hands on the rows gathered so far.
    pub fn flush(&mut self) -> Result<()> {
        if self.pending == 0 {
            return Ok(());
        }
        self.fill_constants();
        self.handed_on = self.count();
        self.filled = 0;
        let rows = std::mem::take(&mut self.pending);
        let mut columns = Vec::new();
        let mut shared = 0;
        for (place, &is_in_palette) in self.is_in_palette.iter().enumerate() {
            if is_in_palette {
                columns.push(Data::Picked(self.palette.column(shared)));
                shared += 1;
            } else {
                columns.push(self.builders[place - shared].take()?);
            }
        }
        let is_kept = |field: &Field| self.left_out.iter().all(|name| *name != field.name);
        let mut fields = self.fields.iter();
        columns.retain(|_| fields.next().is_some_and(is_kept));
        (self.sink)(Batch { rows, columns })?;
        self.palette.end_batch();
        Ok(())
    }
}
