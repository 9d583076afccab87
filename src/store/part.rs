//! One Parquet part, which carries the proof of its own integrity.
//!
//! The footer holds a seal, `cgt-census-seal:TABLE/FILE:HASH`. HASH is the SHA-256 of the whole
//! file with zeros in its place, so a part from any shard can be checked with no other record of
//! it.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result};
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{ParquetRecordBatchReaderBuilder, RowSelection};
use parquet::column::page::Page;
use parquet::file::metadata::KeyValue;
use parquet::file::reader::{FileReader, SerializedFileReader};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::temporary::temporary_file;
use super::writer::ParquetWriter;
use super::{Batch, Cell, Field};

const BLANK_HASH: [u8; 64] = [b'0'; 64];
/// The seal lies within this many bytes of the end of the file.
const TAIL: u64 = 16 << 10;
const READ_BYTES: usize = 64 << 10;

/// What is known of an intact part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartRecord {
    pub rows: u64,
    pub bytes: u64,
    /// Of the whole file, as `sha256:…`.
    pub hash: String,
}

/// Writes a part under a temporary name, which is removed if the part is not finished.
pub struct PartWriter {
    writer: ParquetWriter<NamedTempFile>,
    rows: u64,
}

impl PartWriter {
    pub fn create(scratch: &Path, fields: &[Field]) -> Result<PartWriter> {
        Ok(PartWriter {
            writer: ParquetWriter::new(temporary_file(scratch)?, fields)?,
            rows: 0,
        })
    }

    pub fn write(&mut self, batch: &Batch<'_>) -> Result<()> {
        self.rows += batch.len() as u64;
        self.writer.write(batch).map_err(plain_cause)
    }

    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// Seals the part, makes it durable, and only then gives it its name.
    pub fn finish(self, path: &Path) -> Result<PartRecord> {
        let blank_seal = seal_prefix(path) + std::str::from_utf8(&BLANK_HASH)?;
        let mut file = self.writer.into_file().map_err(plain_cause)?;
        file.append_key_value_metadata(KeyValue::new("cgt-census".to_owned(), blank_seal));
        seal_and_name(file.into_inner().map_err(plain_cause)?, path, self.rows)
    }
}

/// Encodes rows as a part would, only to learn their size.
pub struct TrialWriter {
    writer: ParquetWriter<std::io::Sink>,
    rows: u64,
}

impl TrialWriter {
    pub fn new(fields: &[Field]) -> Result<TrialWriter> {
        Ok(TrialWriter {
            writer: ParquetWriter::new(std::io::sink(), fields)?,
            rows: 0,
        })
    }

    pub fn write(&mut self, batch: &Batch<'_>) -> Result<()> {
        self.rows += batch.len() as u64;
        self.writer.write(batch)
    }

    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// The bytes of all the rows, without a footer.
    pub fn finish(self) -> Result<usize> {
        Ok(self.writer.into_file()?.bytes_written())
    }
}

/// The file has a blank seal for this path.
fn seal_and_name(mut temporary: NamedTempFile, path: &Path, rows: u64) -> Result<PartRecord> {
    let file = temporary.as_file_mut();
    let seal = Seal::read(file, path)?.context("the part has no seal")?;
    let hash = seal.hash_with(&BLANK_HASH);
    file.seek(SeekFrom::Start(seal.offset))?;
    file.write_all(hash.as_bytes())?;
    file.sync_all()?;
    let record = seal.record(hash.as_bytes(), rows);
    temporary.persist(path).map_err(|error| error.error)?;
    Ok(record)
}

/// Copies an intact part that is sealed as `sealed_as` to `target`, with the bytes that writing it
/// there would give.
///
/// Only the seal changes, with the two lengths that cover it: its own, and that of the footer at
/// the file's end.
pub(super) fn copy_resealed(
    source: &Path,
    sealed_as: &Path,
    target: &Path,
    rows: u64,
    scratch: &Path,
) -> Result<PartRecord> {
    let mut source = File::open(source)?;
    let seal = Seal::read(&mut source, sealed_as)?.context("the part has no seal")?;
    let old = blank_seal_in_footer(sealed_as);
    let new = blank_seal_in_footer(target);
    let (after_seal, ending) = seal.rest[BLANK_HASH.len()..]
        .split_last_chunk::<8>()
        .context("the part has no footer")?;
    let (footer_length, magic) = ending.split_at(4);
    let footer_length =
        u32::from_le_bytes(footer_length.try_into()?) + new.len() as u32 - old.len() as u32;

    let mut copy = temporary_file(scratch)?;
    source.rewind()?;
    let before_seal = seal.offset + BLANK_HASH.len() as u64 - old.len() as u64;
    std::io::copy(&mut source.take(before_seal), copy.as_file_mut())?;
    copy.write_all(&[&new, after_seal, &footer_length.to_le_bytes(), magic].concat())?;
    seal_and_name(copy, target, rows)
}

/// A footer holds a text after its length, which takes seven bits to a byte, the lowest first.
fn blank_seal_in_footer(path: &Path) -> Vec<u8> {
    const MORE: usize = 0x80;
    let seal = [seal_prefix(path).as_bytes(), &BLANK_HASH].concat();
    let mut bytes = Vec::new();
    let mut length = seal.len();
    while length >= MORE {
        bytes.push((length % MORE + MORE) as u8);
        length /= MORE;
    }
    bytes.push(length as u8);
    [bytes, seal].concat()
}

/// An I/O error in its own words, without the writer's wrapping.
fn plain_cause(error: impl Into<anyhow::Error>) -> anyhow::Error {
    match error.into().downcast() {
        Ok(parquet::errors::ParquetError::External(cause)) => anyhow::anyhow!(cause),
        Ok(other) => other.into(),
        Err(other) => other,
    }
}

fn seal_prefix(path: &Path) -> String {
    let table = path.parent().and_then(Path::file_name).unwrap_or_default();
    let file = path.file_name().unwrap_or_default();
    format!("cgt-census-seal:{}/{}:", table.display(), file.display())
}

/// A file cut at the hash in its seal.
struct Seal {
    offset: u64,
    file_length: u64,
    before: Sha256,
    /// The hash and all that follows it.
    rest: Vec<u8>,
}

impl Seal {
    fn read(file: &mut File, path: &Path) -> std::io::Result<Option<Seal>> {
        let file_length = file.metadata()?.len();
        let start = file.seek(SeekFrom::Start(file_length.saturating_sub(TAIL)))?;
        let mut tail = Vec::new();
        let prefix = seal_prefix(path);
        file.read_to_end(&mut tail)?;
        let mut windows = tail.windows(prefix.len());
        let found = windows.rposition(|window| window == prefix.as_bytes());
        let place = found.map(|found| found + prefix.len());
        let Some(place) = place.filter(|place| place + BLANK_HASH.len() <= tail.len()) else {
            return Ok(None);
        };
        let offset = start + place as u64;
        let mut before = Sha256::new();
        let mut buffer = vec![0; READ_BYTES];
        file.rewind()?;
        let mut head = file.take(offset);
        while let read @ 1.. = head.read(&mut buffer)? {
            before.update(&buffer[..read]);
        }
        Ok(Some(Seal {
            offset,
            file_length,
            before,
            rest: tail.split_off(place),
        }))
    }

    /// The SHA-256 of the file with `hash` in its seal.
    fn hash_with(&self, hash: &[u8]) -> String {
        let after = &self.rest[BLANK_HASH.len()..];
        let so_far = self.before.clone().chain_update(hash);
        hex(&so_far.chain_update(after).finalize())
    }

    /// What a manifest says of the file with `hash` in its seal.
    fn record(&self, hash: &[u8], rows: u64) -> PartRecord {
        PartRecord {
            rows,
            bytes: self.file_length,
            hash: format!("sha256:{}", self.hash_with(hash)),
        }
    }
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The state of a file that has a part's name.
pub(super) enum Condition {
    Intact(PartRecord),
    /// It has a seal under this name, but its bytes have changed.
    Altered,
    /// It was cut short, or was never this part.
    Unsealed,
}

pub(super) fn inspect(path: &Path) -> Result<Condition> {
    inspect_as(path, path)
}

/// The state of a file that was moved after it was sealed.
pub(super) fn inspect_as(path: &Path, sealed_as: &Path) -> Result<Condition> {
    let mut file = File::open(path)?;
    let Some(seal) = Seal::read(&mut file, sealed_as)? else {
        return Ok(Condition::Unsealed);
    };
    let claimed = &seal.rest[..BLANK_HASH.len()];
    if seal.hash_with(&BLANK_HASH).as_bytes() != claimed {
        return Ok(Condition::Altered);
    }
    let reader = ParquetRecordBatchReaderBuilder::try_new(file)?;
    let rows = reader.metadata().file_metadata().num_rows().try_into()?;
    Ok(Condition::Intact(seal.record(claimed, rows)))
}

/// Some columns of the rows of a part at these increasing offsets.
pub fn read_rows(path: &Path, fields: &[Field], offsets: &[u64]) -> Result<Vec<Vec<Cell>>> {
    let reader = ParquetRecordBatchReaderBuilder::try_new(File::open(path)?)?;
    let total = reader.metadata().file_metadata().num_rows().try_into()?;
    let range = |&offset: &u64| offset as usize..offset as usize + 1;
    let selection = RowSelection::from_consecutive_ranges(offsets.iter().map(range), total);
    let columns =
        ProjectionMask::columns(reader.parquet_schema(), fields.iter().map(|it| &*it.name));
    let reader = reader.with_projection(columns);
    let mut rows = Vec::new();
    for batch in reader.with_row_selection(selection).build()? {
        let batch = Batch::from(batch?);
        rows.extend((0..batch.len()).map(|row| batch.row(row)));
    }
    Ok(rows)
}

/// The texts in the dictionaries of one column of a part. They are found without reading its rows,
/// but may leave out some that it has, and include some that it has not.
pub fn dictionary_texts(
    path: &Path,
    column: &str,
    visit: &mut dyn FnMut(&str) -> Result<()>,
) -> Result<()> {
    let file = SerializedFileReader::new(File::open(path)?)?;
    let columns = file.metadata().file_metadata().schema_descr().columns();
    let mut names = columns.iter().map(|it| it.name());
    let Some(place) = names.position(|name| name.eq_ignore_ascii_case(column)) else {
        return Ok(());
    };
    for group in 0..file.num_row_groups() {
        let mut pages = file.get_row_group(group)?.get_column_page_reader(place)?;
        let Some(Page::DictionaryPage { buf, .. }) = pages.get_next_page()? else {
            continue;
        };
        // Each text follows its length.
        let mut rest = &buf[..];
        while let Some((length, after)) = rest.split_first_chunk()
            && let Some((text, after)) =
                after.split_at_checked(u32::from_le_bytes(*length) as usize)
        {
            visit(std::str::from_utf8(text)?)?;
            rest = after;
        }
    }
    Ok(())
}
