//! A table as a Parquet file of its own, outside any dataset.

use std::sync::Arc;

use anyhow::{Context, Result};
use arrow::array::{ArrayRef, RecordBatch, StringBuilder};
use parquet::arrow::ArrowWriter;
use parquet::file::properties::WriterProperties;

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

/// The two columns `key` and `text`. Such a file is read only once, so it is not compressed.
pub fn lookup_bytes<'a>(rows: impl Iterator<Item = (&'a str, Option<String>)>) -> Result<Vec<u8>> {
    let (mut keys, mut texts) = (StringBuilder::new(), StringBuilder::new());
    for (key, text) in rows {
        keys.append_value(key);
        texts.append_option(text);
    }
    let columns = [keys, texts].map(|mut it| Arc::new(it.finish()) as ArrayRef);
    let batch = RecordBatch::try_from_iter(["key", "text"].into_iter().zip(columns))?;
    let plain = WriterProperties::builder().set_dictionary_enabled(false);
    let mut writer = ArrowWriter::try_new(Vec::new(), batch.schema(), Some(plain.build()))?;
    writer.write(&batch)?;
    Ok(writer.into_inner()?)
}
