//! One column of a batch.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, BooleanArray, BooleanBuilder};
use arrow::datatypes::{DataType, Float64Type, Int64Type, UInt32Type};

use super::palette::Picked;
use super::{Cell, SharedCell};

/// One column of a batch.
pub(super) enum Data<'a> {
    Array(ArrayRef),
    Runs(Vec<Repeat>),
    Picked(Picked<'a>),
}

impl Data<'_> {
    pub fn cell(&self, row: usize) -> Cell {
        match self {
            Data::Array(array) => cell(array, row),
            Data::Runs(runs) => {
                Cell::from(&runs[runs.partition_point(|run| run.start <= row) - 1].cell)
            }
            Data::Picked(picked) => Cell::from(&picked.entries[picked.picks[row] as usize]),
        }
    }

    /// Unless it is an array already, it must be of booleans.
    pub(super) fn to_array(&self) -> ArrayRef {
        match self {
            Data::Array(array) => array.clone(),
            Data::Runs(runs) => {
                let mut flags = BooleanBuilder::new();
                for run in runs {
                    match run.cell.flag() {
                        Some(flag) => flags.append_n(run.length, flag),
                        None => flags.append_nulls(run.length),
                    }
                }
                Arc::new(flags.finish())
            }
            Data::Picked(picked) => {
                let flag = |&pick: &u32| picked.entries[pick as usize].flag();
                Arc::new(BooleanArray::from_iter(picked.picks.iter().map(flag)))
            }
        }
    }
}

pub(super) fn cell(column: &ArrayRef, row: usize) -> Cell {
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

/// Consecutive rows of a batch that have one cell.
pub(super) struct Repeat {
    pub cell: SharedCell,
    pub start: usize,
    pub length: usize,
}
