//! Datasets on disk. This is the only module that uses Arrow and Parquet.

mod aside;
mod batch;
mod builder;
mod column;
mod coverage;
mod dataset;
mod dictionary;
mod encoding;
mod manifest;
mod pages;
mod palette;
mod part;
mod prefixes;
mod schema;
mod stored_rows;
mod table_file;
mod temporary;
mod writer;

pub use batch::{Batch, Rows, Sink};
pub use builder::Scalar;
pub use coverage::{Change, Coverage, Images, ImagesOf, Mirror, Turn, TurnGroup};
pub use dataset::{Access, Dataset, Extra, Lock, PartId, digest};
pub use manifest::{Manifest, Resource, Schema, Sizes, State, TableRecord};
pub use palette::Pick;
pub use part::{PartRecord, PartWriter, TrialWriter, dictionary_texts, hex, read_rows};
pub use schema::{Cell, Field, Holds, SharedCell, Type};
pub use stored_rows::{StoredRow, StoredRows};
pub use table_file::{lookup_bytes, parquet_bytes};
pub use temporary::remove_file;

/// Data that is missing, damaged or out of date, as opposed to bad input. It ends a command with
/// status 1.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct DataError(pub String);
