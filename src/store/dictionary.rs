//! One dictionary-encoded column of a row group.
//!
//! The `parquet` crate's own column writer hashes the cell of every row. Here a cell is hashed once
//! for each entry of a palette, and the crate's encoders are given the indices directly.

use std::hash::BuildHasher;

use anyhow::Result;
use hashbrown::HashTable;
use parquet::basic::Encoding;
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::compression::Codec;
use parquet::data_type::{ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::encodings::encoding::{Encoder, PlainEncoder};
use parquet::encodings::levels::LevelEncoder;
use parquet::encodings::rle::RleEncoder;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::statistics::Statistics;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;
use rustc_hash::FxBuildHasher;

use super::builder::Run;
use super::palette::Picked;
use super::{SharedCell, Type, encoding};

/// Stands for the index of a null, which has none.
const NULL: u32 = u32::MAX - 1;
const NOT_LOOKED_UP: u32 = u32::MAX;
/// The definition level of a row that is not null.
const PRESENT: i16 = 1;
/// So many indices are gathered at a time, which keeps them in the nearest cache.
const STRETCH: usize = 1024;

pub(super) struct DictionaryColumn {
    kind: Type,
    cells: Vec<SharedCell>,
    indices: HashTable<u32>,
    /// For each entry of the palette, its index.
    of_entry: Vec<u32>,
    /// Whether some entry may be a null, or not looked up.
    has_gaps: bool,
    pages: Vec<CompressedPage>,
    rows: u64,
    nulls: u64,
    /// Of the dictionary's texts and the compressed pages.
    pub bytes: usize,
}

/// What tells two cells of one column apart.
fn identity(cell: &SharedCell) -> (u64, Option<&str>) {
    match *cell {
        SharedCell::Integer(integer) => (integer.cast_unsigned(), None),
        SharedCell::Double(double) => (double.to_bits(), None),
        _ => (0, cell.text()),
    }
}

fn hash(cell: &SharedCell) -> u64 {
    match identity(cell) {
        (_, Some(text)) => FxBuildHasher.hash_one(text),
        // A dyadic differs only in its top bits, and the hasher needs them at the bottom.
        (bits, None) => FxBuildHasher.hash_one(bits ^ bits.swap_bytes()),
    }
}

impl DictionaryColumn {
    /// Parquet has no dictionary of booleans.
    pub fn new(kind: Type) -> DictionaryColumn {
        DictionaryColumn {
            kind,
            cells: Vec::new(),
            indices: HashTable::new(),
            of_entry: Vec::new(),
            has_gaps: false,
            pages: Vec::new(),
            rows: 0,
            nulls: 0,
            bytes: 0,
        }
    }

    fn index(&mut self, cell: &SharedCell) -> u32 {
        if matches!(cell, SharedCell::Null) {
            return NULL;
        }
        let cells = &mut self.cells;
        let own_hash = hash(cell);
        let is_same = |&index: &u32| identity(&cells[index as usize]) == identity(cell);
        if let Some(&known) = self.indices.find(own_hash, is_same) {
            return known;
        }
        let index = cells.len() as u32;
        cells.push(cell.clone());
        self.bytes += cell.text().map_or(0, str::len);
        let rehash = |&index: &u32| hash(&cells[index as usize]);
        self.indices.insert_unique(own_hash, index, rehash);
        index
    }

    /// Writes one page.
    pub fn write_runs(&mut self, runs: &[Run], codec: &mut dyn Codec) -> Result<()> {
        let indices = Vec::from_iter(runs.iter().map(|run| self.index(&run.cell)));
        let mut page = PageBody::new(self.cells.len());
        for (run, index) in runs.iter().zip(indices) {
            page.repeat(index, run.length);
        }
        self.push(page, codec)
    }

    /// Writes one page.
    pub fn write_picked(&mut self, picked: Picked<'_>, codec: &mut dyn Codec) -> Result<()> {
        // An entry from before this row group may never be picked again, and is looked up only if
        // it is.
        self.has_gaps |= self.of_entry.len() < picked.old_entries;
        self.of_entry.resize(picked.old_entries, NOT_LOOKED_UP);
        for cell in &picked.entries[picked.old_entries..] {
            let index = self.index(cell);
            self.has_gaps |= index == NULL;
            self.of_entry.push(index);
        }
        let has_null = self.has_gaps && self.look_up_picked(picked);

        let mut page = PageBody::new(self.cells.len());
        let mut gathered = [0; STRETCH];
        for picks in picked.picks.chunks(STRETCH) {
            let indices = picks.iter().map(|&pick| self.of_entry[pick as usize]);
            if has_null {
                indices.for_each(|index| page.repeat(index, 1));
            } else {
                for (slot, index) in gathered.iter_mut().zip(indices) {
                    *slot = index.into();
                }
                page.extend(&gathered[..picks.len()]);
            }
        }
        self.push(page, codec)
    }

    /// Gives each picked entry its index, and tells whether one is a null.
    fn look_up_picked(&mut self, picked: Picked<'_>) -> bool {
        let mut has_null = false;
        for &pick in picked.picks {
            let entry = pick as usize;
            if self.of_entry[entry] >= NULL {
                self.of_entry[entry] = self.index(&picked.entries[entry]);
                has_null |= self.of_entry[entry] == NULL;
            }
        }
        has_null
    }

    fn push(&mut self, page: PageBody, codec: &mut dyn Codec) -> Result<()> {
        self.rows += page.rows as u64;
        self.nulls += page.nulls as u64;
        let num_values = page.rows as u32;
        let body = [page.levels.consume(), page.indices.consume()].concat();
        let buf = compressed(&body, codec)?;
        self.bytes += buf.len();
        let page = Page::DataPage {
            buf: buf.into(),
            num_values,
            encoding: Encoding::RLE_DICTIONARY,
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        self.pages.push(CompressedPage::new(page, body.len()));
        Ok(())
    }

    fn integers(&self) -> impl Iterator<Item = i64> {
        self.cells.iter().map(|it| identity(it).0.cast_signed())
    }

    fn dictionary_page(&self, codec: &mut dyn Codec) -> Result<CompressedPage> {
        let cells = self.cells.iter().map(identity);
        let body = match self.kind {
            Type::Text => plain::<ByteArrayType>(cells.map(|cell| cell.1.unwrap_or("").into()))?,
            Type::Double => plain::<DoubleType>(cells.map(|cell| f64::from_bits(cell.0)))?,
            Type::Integer | Type::Bool => plain::<Int64Type>(self.integers())?,
        };
        let page = Page::DictionaryPage {
            buf: compressed(&body, codec)?.into(),
            num_values: self.cells.len() as u32,
            encoding: Encoding::PLAIN,
            is_sorted: false,
        };
        Ok(CompressedPage::new(page, body.len()))
    }

    /// The bytes of the column chunk, and what the footer says of them.
    pub fn close(
        mut self,
        column: ColumnDescPtr,
        codec: &mut dyn Codec,
    ) -> Result<(Vec<u8>, ColumnCloseResult)> {
        let mut bytes = TrackedWrite::new(Vec::new());
        let mut writer = SerializedPageWriter::new(&mut bytes);
        let dictionary = writer.write_page(self.dictionary_page(codec)?)?;
        let mut uncompressed_size = dictionary.uncompressed_size;
        for page in std::mem::take(&mut self.pages) {
            uncompressed_size += writer.write_page(page)?.uncompressed_size;
        }
        let bytes = bytes.into_inner()?;

        let encodings = vec![Encoding::PLAIN, Encoding::RLE, Encoding::RLE_DICTIONARY];
        let mut metadata = ColumnChunkMetaData::builder(column)
            .set_compression(encoding::compression())
            .set_encodings(encodings)
            .set_num_values(self.rows as i64)
            .set_total_compressed_size(bytes.len() as i64)
            .set_total_uncompressed_size(uncompressed_size as i64)
            .set_dictionary_page_offset(Some(0))
            .set_data_page_offset(dictionary.bytes_written as i64);
        if self.kind == Type::Integer {
            let least = self.integers().min();
            let most = self.integers().max();
            let statistics = Statistics::int64(least, most, None, Some(self.nulls), false);
            metadata = metadata.set_statistics(statistics);
        }
        let closed = ColumnCloseResult {
            bytes_written: bytes.len() as u64,
            rows_written: self.rows,
            metadata: metadata.build()?,
            bloom_filter: None,
            column_index: None,
            offset_index: None,
        };
        Ok((bytes, closed))
    }
}

/// Which rows of a page are null, and the indices of the others.
struct PageBody {
    levels: LevelEncoder,
    indices: RleEncoder,
    rows: usize,
    nulls: usize,
}

impl PageBody {
    fn new(dictionary_length: usize) -> PageBody {
        // Indices that fill their bytes are compressed better, and sooner.
        let width = match dictionary_length.next_power_of_two().ilog2() as u8 {
            needed @ 0..=4 => needed.next_power_of_two(),
            needed => needed.next_multiple_of(8),
        };
        PageBody {
            levels: LevelEncoder::v1_streaming(PRESENT),
            indices: RleEncoder::new_from_buf(width, vec![width]),
            rows: 0,
            nulls: 0,
        }
    }

    fn extend(&mut self, indices: &[u64]) {
        self.mark(PRESENT, indices.len());
        self.indices.put_batch(indices);
    }

    fn repeat(&mut self, index: u32, mut times: usize) {
        if index == NULL {
            self.nulls += times;
            return self.mark(0, times);
        }
        self.mark(PRESENT, times);
        while times > 0 && !self.indices.is_accumulating_rle(index.into()) {
            self.indices.put(index.into());
            times -= 1;
        }
        if times > 0 {
            self.indices.extend_run(times);
        }
    }

    fn mark(&mut self, level: i16, rows: usize) {
        self.levels.put_n_with_observer(level, rows, |_, _| ());
        self.rows += rows;
    }
}

fn plain<T: DataType>(values: impl Iterator<Item = T::T>) -> Result<Vec<u8>> {
    let mut encoder = PlainEncoder::<T>::new();
    encoder.put(&Vec::from_iter(values))?;
    Ok(encoder.flush_buffer()?.into())
}

fn compressed(body: &[u8], codec: &mut dyn Codec) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    codec.compress(body, &mut bytes)?;
    bytes.shrink_to_fit();
    Ok(bytes)
}
