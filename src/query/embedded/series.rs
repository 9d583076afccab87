//! Between polars' columns and single values.

use anyhow::Result;
use polars::prelude::{
    BooleanChunked, Column, DataType, Expr, Field, Float64Chunked, Int128Chunked, IntoColumn,
    PolarsError, PolarsResult, Schema, Series, StringChunked, apply_multiple, col, map_multiple,
};

use crate::query::scalar::{ColumnId, Datum, Kind};

/// The name by which polars knows a column.
pub fn name(id: ColumnId) -> String {
    format!("#{}", id.0)
}

pub fn column(id: ColumnId) -> Expr {
    col(name(id))
}

/// Selects the old columns under the new numbers.
pub fn renumbered(old: &[ColumnId], new: &[ColumnId]) -> Vec<Expr> {
    let pairs = old.iter().zip(new);
    Vec::from_iter(pairs.map(|(&old, &new)| column(old).alias(name(new))))
}

/// How a computed column is held. Stored integers and counts stay in 64 bits.
pub fn storage(kind: Kind) -> DataType {
    match kind {
        Kind::Null | Kind::Bool => DataType::Boolean,
        Kind::Integer { .. } | Kind::Decimal { .. } => DataType::Int128,
        Kind::Float | Kind::Double => DataType::Float64,
        Kind::Text | Kind::Big => DataType::String,
    }
}

pub fn read(series: &Series) -> Vec<Datum<'_>> {
    fn all<'a, T>(
        values: impl Iterator<Item = Option<T>>,
        datum: impl Fn(T) -> Datum<'a>,
    ) -> Vec<Datum<'a>> {
        values.map(|it| it.map_or(Datum::Null, &datum)).collect()
    }
    if let Some(flags) = series.try_bool() {
        all(flags.iter(), Datum::Bool)
    } else if let Some(integers) = series.try_i64() {
        all(integers.iter(), |integer| Datum::Exact(integer.into()))
    } else if let Some(integers) = series.try_i128() {
        all(integers.iter(), Datum::Exact)
    } else if let Some(reals) = series.try_f64() {
        all(reals.iter(), Datum::Real)
    } else if let Some(texts) = series.try_str() {
        all(texts.iter(), |text| Datum::Text(text.into()))
    } else {
        unreachable!("no step makes a column of {}", series.dtype())
    }
}

pub fn write(values: &[Datum<'_>], kind: Kind) -> Column {
    let values = values.iter();
    match storage(kind) {
        DataType::Boolean => BooleanChunked::from_iter(values.map(Datum::as_bool)).into_column(),
        DataType::Int128 => Int128Chunked::from_iter(values.map(Datum::as_exact)).into_column(),
        DataType::Float64 => Float64Chunked::from_iter(values.map(Datum::as_real)).into_column(),
        _ => StringChunked::from_iter(values.map(Datum::as_text)).into_column(),
    }
}

/// How many rows a function must see at once.
#[derive(Clone, Copy)]
pub enum RowsAtOnce {
    AnyRows,
    AllRows,
}

/// An expression whose column is made by our own function of the inputs.
pub fn computed(
    inputs: &[ColumnId],
    kind: Kind,
    reach: RowsAtOnce,
    function: impl Fn(&[&Series]) -> Result<Column> + Send + Sync + 'static,
) -> Expr {
    let inputs: Vec<Expr> = inputs.iter().copied().map(column).collect();
    let field =
        move |_: &Schema, inputs: &[Field]| Ok(Field::new(inputs[0].name.clone(), storage(kind)));
    let apply = move |inputs: &mut [Column]| -> PolarsResult<Column> {
        let series: Vec<&Series> = inputs.iter().map(Column::as_materialized_series).collect();
        let result = function(&series)
            .map_err(|error| PolarsError::ComputeError(format!("{error:#}").into()))?;
        Ok(result.with_name(inputs[0].name().clone()))
    };
    match reach {
        RowsAtOnce::AnyRows => map_multiple(apply, inputs, field),
        RowsAtOnce::AllRows => apply_multiple(apply, inputs, field, false),
    }
}
