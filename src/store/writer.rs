//! From batches to the row groups of a Parquet file.

use std::io::Write;

use anyhow::{Context, Result};
use arrow::array::AsArray;
use arrow::datatypes::{DataType, Schema, SchemaRef};
use bytes::Bytes;
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_writer::{
    ArrowColumnWriter, ArrowRowGroupWriterFactory, ArrowWriterOptions, compute_leaves,
};
use parquet::compression::{Codec, CodecOptionsBuilder, create_codec};
use parquet::file::writer::SerializedFileWriter;

use super::batch::{BATCH_ROWS, arrow_schema};
use super::column::Data;
use super::dictionary::DictionaryColumn;
use super::prefixes::PrefixColumn;
use super::{Batch, Field, Type, encoding};

pub(super) struct ParquetWriter<W: Write + Send> {
    file: SerializedFileWriter<W>,
    factory: ArrowRowGroupWriterFactory,
    /// Its columns use no deltas.
    plain_factory: ArrowRowGroupWriterFactory,
    schema: SchemaRef,
    kinds: Vec<Type>,
    codec: Box<dyn Codec>,
    /// The columns of the row group that is open, if one is.
    group: Vec<ColumnWriter>,
    group_rows: usize,
}

enum ColumnWriter {
    Arrow(Box<ArrowColumnWriter>),
    Dictionary(Box<DictionaryColumn>),
    Prefixes(Box<PrefixColumn>),
}

impl<W: Write + Send> ParquetWriter<W> {
    pub fn new(out: W, fields: &[Field]) -> Result<Self> {
        let schema = arrow_schema(fields);
        let options = ArrowWriterOptions::new()
            .with_properties(encoding::properties(&schema))
            .with_skip_arrow_metadata(true);
        let (file, factory) = ArrowWriter::try_new_with_options(out, schema.clone(), options)?
            .into_serialized_writer()?;
        let plain = encoding::properties(&Schema::empty());
        let (_, plain_factory) =
            ArrowWriter::try_new(std::io::sink(), schema.clone(), Some(plain))?
                .into_serialized_writer()?;
        let codec_options = CodecOptionsBuilder::default().build();
        let codec = create_codec(encoding::compression(), &codec_options)?;
        Ok(ParquetWriter {
            file,
            factory,
            plain_factory,
            schema,
            kinds: fields.iter().map(|field| field.kind).collect(),
            codec: codec.context("the pages are compressed")?,
            group: Vec::new(),
            group_rows: 0,
        })
    }

    /// Each column must come in the same way in every batch.
    pub fn write(&mut self, batch: &Batch<'_>) -> Result<()> {
        if self.group.is_empty() {
            self.open_group(batch)?;
        }
        let mut bytes = 0;
        for (place, writer) in self.group.iter_mut().enumerate() {
            match (writer, &batch.columns[place]) {
                (ColumnWriter::Dictionary(column), Data::Runs(runs)) => {
                    column.write_runs(runs, &mut *self.codec)?;
                    bytes += column.bytes();
                }
                (ColumnWriter::Dictionary(column), Data::Picked(picked)) => {
                    column.write_picked(*picked, &mut *self.codec)?;
                    bytes += column.bytes();
                }
                (ColumnWriter::Prefixes(column), Data::Array(texts)) => {
                    column.write(texts.as_string(), &mut *self.codec)?;
                    bytes += column.pages.bytes;
                }
                (ColumnWriter::Arrow(column), data) => {
                    for leaf in compute_leaves(self.schema.field(place), &data.to_array())? {
                        column.write(&leaf)?;
                    }
                    bytes += column.get_estimated_total_bytes();
                }
                _ => unreachable!("a column came in two ways"),
            }
        }
        self.group_rows += batch.len();
        if self.group_rows >= encoding::GROUP_ROWS || bytes >= encoding::GROUP_BYTES {
            self.close_group()?;
        }
        Ok(())
    }

    fn open_group(&mut self, batch: &Batch<'_>) -> Result<()> {
        let index = self.file.flushed_row_groups().len();
        let writers = self.factory.create_column_writers(index)?;
        let plain_writers = self.plain_factory.create_column_writers(index)?;
        for (place, (writer, plain)) in writers.into_iter().zip(plain_writers).enumerate() {
            let kind = self.kinds[place];
            // fastparquet cannot read shared prefixes, so they are kept for where they save much.
            let shares_prefixes =
                encoding::is_position(self.schema.field(place)) && batch.len() >= BATCH_ROWS;
            self.group.push(match (&batch.columns[place], kind) {
                (Data::Array(texts), _)
                    if shares_prefixes && *texts.data_type() == DataType::Utf8 =>
                {
                    ColumnWriter::Prefixes(Box::new(PrefixColumn::new()))
                }
                // fastparquet crashes on a page of deltas that has only nulls.
                (Data::Array(integers), Type::Integer) if integers.null_count() > 0 => {
                    ColumnWriter::Arrow(Box::new(plain))
                }
                (Data::Array(_), _) | (_, Type::Bool) => ColumnWriter::Arrow(Box::new(writer)),
                _ => ColumnWriter::Dictionary(Box::new(DictionaryColumn::new(kind))),
            });
        }
        Ok(())
    }

    fn close_group(&mut self) -> Result<()> {
        let columns = self.file.schema_descr().columns().to_vec();
        let mut group = self.file.next_row_group()?;
        for (writer, descriptor) in self.group.drain(..).zip(columns) {
            let (bytes, closed) = match writer {
                ColumnWriter::Arrow(column) => {
                    column.close()?.append_to_row_group(&mut group)?;
                    continue;
                }
                ColumnWriter::Dictionary(column) => column.close(descriptor, &mut *self.codec)?,
                ColumnWriter::Prefixes(column) => column.pages.close(descriptor, None)?,
            };
            group.append_column(&Bytes::from(bytes), closed)?;
        }
        group.close()?;
        self.group_rows = 0;
        Ok(())
    }

    /// The file with all its rows, and no footer yet.
    pub fn into_file(mut self) -> Result<SerializedFileWriter<W>> {
        if !self.group.is_empty() {
            self.close_group()?;
        }
        Ok(self.file)
    }
}

#[cfg(test)]
mod tests {
    use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;

    use super::*;
    use crate::store::{Cell, Rows, SharedCell, parquet_bytes};

    fn random_cell(random: &mut fastrand::Rng, kind: Type, variety: i64) -> SharedCell {
        let number = random.i64(-variety..=variety);
        match kind {
            _ if variety % 2 == 0 && number == 0 => SharedCell::Null,
            Type::Bool => SharedCell::Bool(number > 0),
            Type::Integer => SharedCell::Integer(number),
            Type::Double => SharedCell::Double(number as f64 / 4.0),
            Type::Text => SharedCell::Text(number.to_string().into()),
        }
    }

    /// The library's own reader is the twin.
    fn read_back(bytes: Vec<u8>) -> impl Iterator<Item = Vec<Cell>> {
        let reader = ParquetRecordBatchReaderBuilder::try_new(Bytes::from(bytes)).unwrap();
        reader.build().unwrap().flat_map(|batch| {
            let batch = Batch::from(batch.unwrap());
            (0..batch.len()).map(move |row| batch.row(row))
        })
    }

    #[test]
    fn positions_read_back() {
        let mut random = fastrand::Rng::with_seed(2);
        for length in [1, 40, 32_769, 32_771, 40_000] {
            let mut text = String::new();
            let mut cell = |_| {
                text = text.chars().take(random.usize(..60)).collect();
                let more = random.usize(..7).pow(2);
                text.extend((0..more).filter_map(|_| random.choice(['.', '\0', 'é', 'è'])));
                let is_null = length % 20 == 0 && random.u8(..9) == 0;
                vec![if is_null {
                    Cell::Null
                } else {
                    Cell::Text(text.clone())
                }]
            };
            let rows = Vec::from_iter((0..length).map(&mut cell));
            let fields = vec![Field::new("position", "", Type::Text)];
            let bytes = parquet_bytes(fields, rows.iter().cloned()).unwrap();
            assert!(read_back(bytes).eq(rows), "{length} rows");
        }
    }

    #[test]
    fn runs_and_picked_cells_read_back() {
        let kinds = [Type::Bool, Type::Integer, Type::Double, Type::Text];
        let names = ["constant", "a", "b", "c", "d"];
        let all_kinds = [Type::Integer].into_iter().chain(kinds);
        let field = |(name, kind)| Field::new(name, "", kind);
        let fields = Vec::from_iter(names.into_iter().zip(all_kinds).map(field));
        let mut random = fastrand::Rng::with_seed(1);
        for (length, variety) in [(1, 0), (9, 1), (500, 6), (70_000, 201), (300_000, 90_000)] {
            let mut writer = ParquetWriter::new(Vec::new(), &fields).unwrap();
            let mut batches = 0;
            let sink = Box::new(|batch: Batch<'_>| {
                batches += 1;
                if batches % 4 == 0 {
                    writer.close_group()?;
                }
                writer.write(&batch)
            });
            let mut constant = SharedCell::Null;
            let mut rows = Rows::new(fields.clone(), vec![constant.clone()], sink);
            rows.share_columns(&names[1..]);
            let mut entries = Vec::new();
            let mut expected = Vec::new();
            for _ in 0..length {
                if random.usize(..length).is_multiple_of(40) {
                    constant = random_cell(&mut random, Type::Integer, variety);
                    rows.set_constant("constant", constant.clone());
                }
                if random.usize(..length) < 2 {
                    rows.clear_palette().unwrap();
                    entries.clear();
                }
                let mut place = random.usize(..=entries.len());
                if place == entries.len() || random.u8(..4) == 0 {
                    let cells = kinds.map(|kind| random_cell(&mut random, kind, variety));
                    place = entries.len();
                    entries.push((rows.add_to_palette(cells.clone()), cells));
                }
                let (pick, cells) = &entries[place];
                rows.pick(*pick);
                rows.end_row().unwrap();
                let row = [&constant].into_iter().chain(cells);
                expected.push(Vec::from_iter(row.map(Cell::from)));
            }
            rows.flush().unwrap();
            drop(rows);
            let bytes = writer.into_file().unwrap().into_inner().unwrap();
            assert!(read_back(bytes).eq(expected), "{length} rows");
        }
    }
}
