//! Rows gathered into Arrow batches.

use std::sync::Arc;

use anyhow::Result;
use arrow::array::{Array, ArrayRef, AsArray, RecordBatch};
use arrow::datatypes::{DataType, Float64Type, Int64Type, Schema, SchemaRef, UInt32Type};

use super::builder::Builder;
use super::{Cell, Column, Field};

/// A batch ends at a fixed row or amount of text, because the bytes of a part depend on where batches end.
const BATCH_ROWS: usize = 8192;
const BATCH_TEXT: usize = 32 << 20;

pub(super) fn arrow_schema(fields: &[Field]) -> SchemaRef {
    let field = |field: &Field| {
        let kind = [DataType::Boolean, DataType::Int64, DataType::Float64, DataType::Utf8][field.kind as usize].clone();
        arrow::datatypes::Field::new(field.name, kind, true)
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
        self.0.columns().iter().map(|column| cell(column, row)).collect()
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
        _ => column.as_string_opt::<i32>().map_or(Cell::Null, |texts| Cell::Text(texts.value(row).to_owned())),
    }
}

/// Where batches go.
pub type Sink<'a> = &'a mut dyn FnMut(Batch) -> Result<()>;

/// Takes rows of type `R` one by one. Leading columns hold constants, such as a variant's keys.
pub struct Rows<'a, R> {
    fields: Vec<Field>,
    constants: Vec<Cell>,
    columns: Vec<Column<R>>,
    builders: Vec<Builder>,
    /// Rows in the builders, and how many of them have their constants.
    pending: usize,
    filled: usize,
    sink: Sink<'a>,
}

impl<'a, R> Rows<'a, R> {
    pub fn new(constants: Vec<(Field, Cell)>, columns: Vec<Column<R>>, sink: Sink<'a>) -> Self {
        let (mut fields, constants): (Vec<_>, Vec<_>) = constants.into_iter().unzip();
        fields.extend(columns.iter().map(|column| column.field));
        let builders = fields.iter().map(|field| Builder::new(field.kind)).collect();
        Rows { fields, constants, columns, builders, pending: 0, filled: 0, sink }
    }

    /// Changes a constant for the rows that follow.
    pub fn set_constant(&mut self, name: &str, cell: Cell) {
        self.fill_constants();
        if let Some(place) = self.fields[..self.constants.len()].iter().position(|field| field.name == name) {
            self.constants[place] = cell;
        }
    }

    #[inline]
    pub fn push(&mut self, row: &R) -> Result<()> {
        for (column, builder) in self.columns.iter().zip(&mut self.builders[self.constants.len()..]) {
            (column.append)(row, builder);
        }
        self.pending += 1;
        let is_long = |builder: &Builder| builder.text_bytes() > BATCH_TEXT;
        if self.pending.is_multiple_of(64) && (self.pending == BATCH_ROWS || self.builders.iter().any(is_long)) {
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
        (self.pending, self.filled) = (0, 0);
        let arrays = self.builders.iter_mut().map(Builder::take).collect::<Result<Vec<_>>>()?;
        let columns = self.fields.iter().zip(arrays).map(|(field, array)| (field.name, array, true));
        (self.sink)(Batch(RecordBatch::try_from_iter_with_nullable(columns)?))
    }
}
