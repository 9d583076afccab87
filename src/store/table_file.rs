//! A table as a Parquet file of its own, outside any dataset.

use anyhow::{Context, Result};

use super::writer::ParquetWriter;
use super::{Batch, Cell, Field, Rows};

pub fn parquet_bytes(
    fields: Vec<Field>,
    cells: impl Iterator<Item = Vec<Cell>>,
) -> Result<Vec<u8>> {
    let mut writer = ParquetWriter::new(Vec::new(), &fields)?;
    let mut rows = Rows::new(
        fields.clone(),
        Vec::new(),
        Box::new(|batch: Batch<'_>| writer.write(&batch)),
    );
    for row in cells {
        for (cell, field) in row.iter().zip(&fields) {
            let does_not_fit = || {
                format!(
                    "in Parquet the column \"{}\" cannot hold {cell}; CAST it to VARCHAR",
                    field.name
                )
            };
            rows.append_cell(cell).with_context(does_not_fit)?;
        }
        rows.end_row()?;
    }
    rows.flush()?;
    drop(rows);
    Ok(writer.into_file()?.into_inner()?)
}
