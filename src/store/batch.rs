//! Rows gathered into Arrow batches.

use std::sync::Arc;

use anyhow::Result;
use arrow::array::{Array, ArrayRef, AsArray, RecordBatch};
use arrow::datatypes::{DataType, Float64Type, Int64Type, Schema, SchemaRef, UInt32Type};

use super::builder::{Builder, Scalar};
use super::{Cell, Column, Field, SharedCell, Type};

/// A batch ends at a fixed row or amount of text, because the bytes of a part depend on where
/// batches end.
const BATCH_ROWS: usize = 8192;
const BATCH_TEXT: usize = 32 << 20;
/// The text is measured after every so many rows.
const ROWS_BETWEEN_MEASURES: usize = 64;

pub(super) fn arrow_schema(fields: &[Field]) -> SchemaRef {
    let field = |field: &Field| {
        let kind = [
            DataType::Boolean,
            DataType::Int64,
            DataType::Float64,
            DataType::Utf8,
        ][field.kind as usize]
            .clone();
        arrow::datatypes::Field::new(&*field.name, kind, true)
    };
    Arc::new(Schema::new(fields.iter().map(field).collect::<Vec<_>>()))
}

/// Some consecutive rows of a table.
pub struct Batch(pub(super) RecordBatch);

impl Batch {
    pub fn len(&self) -> usize {
        self.0.num_rows()
    }

    pub fn row(&self, row: usize) -> Vec<Cell> {
        self.0
            .columns()
            .iter()
            .map(|column| cell(column, row))
            .collect()
    }
}

fn cell(column: &ArrayRef, row: usize) -> Cell {
    match column.data_type() {
        _ if column.is_null(row) => Cell::Null,
        DataType::Boolean => Cell::Bool(column.as_boolean().value(row)),
        DataType::Int64 => Cell::Integer(column.as_primitive::<Int64Type>().value(row).into()),
        DataType::Float64 => Cell::Double(column.as_primitive::<Float64Type>().value(row)),
        DataType::Dictionary(..) => {
            let shared = column.as_dictionary::<UInt32Type>();
            cell(shared.values(), shared.keys().value(row) as usize)
        }
        _ => column
            .as_string_opt::<i32>()
            .map_or(Cell::Null, |texts| Cell::Text(texts.value(row).to_owned())),
    }
}

/// Where batches go.
pub type Sink<'a> = Box<dyn FnMut(Batch) -> Result<()> + 'a>;

/// Takes rows cell by cell. Leading columns hold constants, such as a variant's keys.
pub struct Rows<'a> {
    fields: Vec<Field>,
    constants: Vec<Cell>,
    builders: Vec<Builder>,
    /// The column of the next cell.
    column: usize,
    /// Rows in the builders, and how many of them have their constants.
    pending: usize,
    filled: usize,
    handed_on: u64,
    sink: Sink<'a>,
}

impl<'a> Rows<'a> {
    pub fn new(fields: Vec<Field>, constants: Vec<Cell>, sink: Sink<'a>) -> Self {
        let builders = fields
            .iter()
            .map(|field| Builder::new(field.kind))
            .collect();
        Rows {
            fields,
            column: constants.len(),
            constants,
            builders,
            pending: 0,
            filled: 0,
            handed_on: 0,
            sink,
        }
    }

    /// The rows that have been ended.
    pub fn count(&self) -> u64 {
        self.handed_on + self.pending as u64
    }

    /// Changes a constant for the rows that follow.
    pub fn set_constant(&mut self, name: &str, cell: Cell) {
        self.fill_constants();
        if let Some(place) = self.fields[..self.constants.len()]
            .iter()
            .position(|field| field.name == name)
        {
            self.constants[place] = cell;
        }
    }

    #[inline]
    pub fn append<T: Scalar>(&mut self, cell: Option<T>) {
        self.builders[self.column].append(cell);
        self.column += 1;
    }

    #[inline(always)]
    pub fn append_shared(&mut self, cell: &SharedCell) {
        self.builders[self.column].append_shared(cell);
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
            (_, Cell::Null) => {
                self.builders[self.column].repeat(cell, 1);
                self.column += 1;
            }
            _ => return None,
        }
        Some(())
    }

    #[inline]
    pub fn append_columns<R>(&mut self, columns: &[Column<R>], row: &R) {
        for (column, builder) in columns.iter().zip(&mut self.builders[self.column..]) {
            (column.append)(row, builder);
        }
        self.column += columns.len();
    }

    /// Appends the rest of a row, and ends it.
    pub fn push<R>(&mut self, columns: &[Column<R>], row: &R) -> Result<()> {
        self.append_columns(columns, row);
        self.end_row()
    }

    #[inline]
    pub fn end_row(&mut self) -> Result<()> {
        self.column = self.constants.len();
        self.pending += 1;
        let is_long = |builder: &Builder| builder.text_bytes() > BATCH_TEXT;
        if self.pending.is_multiple_of(ROWS_BETWEEN_MEASURES)
            && (self.pending == BATCH_ROWS || self.builders.iter().any(is_long))
        {
            self.flush()?;
        }
        Ok(())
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
        self.pending = 0;
        self.filled = 0;
        let arrays = self
            .builders
            .iter_mut()
            .map(Builder::take)
            .collect::<Result<Vec<_>>>()?;
        let columns = self
            .fields
            .iter()
            .zip(arrays)
            .map(|(field, array)| (&field.name, array, true));
        (self.sink)(Batch(RecordBatch::try_from_iter_with_nullable(columns)?))
    }
}
