//! A table as a Parquet file of its own, outside any dataset.

use anyhow::{Context, Result};

use super::writer::ParquetWriter;
use super::{Batch, Cell, Field, Rows};

pub fn parquet_bytes(
    fields: Vec<Field>,
    cells: impl Iterator<Item = Vec<Cell>>,
) -> Result<Vec<u8>> {
    let mut writer = ParquetWriter::new(Vec::new(), &fields)?;
    let sink = Box::new(|batch: Batch<'_>| writer.write(&batch));
    let mut rows = Rows::new(fields.clone(), Vec::new(), sink);
    for row in cells {
        for (cell, field) in row.iter().zip(&fields) {
            let name = &field.name;
            rows.append_cell(cell).with_context(|| {
                format!("in Parquet the column \"{name}\" cannot hold {cell}; CAST it to VARCHAR")
            })?;
        }
        rows.end_row()?;
    }
    rows.flush()?;
    drop(rows);
    Ok(writer.into_file()?.into_inner()?)
}
