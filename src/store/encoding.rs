//! The Parquet settings of every part. The benchmark includes this file, to write as the product
//! does.

use arrow::datatypes::{DataType, Field, Schema};
use parquet::basic::{Compression, Encoding, ZstdLevel};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::schema::types::ColumnPath;

const BATCH_ROWS: usize = 8192;
const PAGE_ROWS: usize = 1 << 16;
const DICTIONARY_BYTES: usize = 64 << 20;
pub const GROUP_ROWS: usize = 1 << 21;
pub const GROUP_BYTES: usize = 256 << 20;

pub fn compression() -> Compression {
    Compression::ZSTD(ZstdLevel::default())
}

/// In these columns a row differs little, or not at all, from the one before.
pub fn delta(field: &Field) -> Option<Encoding> {
    match (field.name().as_str(), field.data_type()) {
        ("ordinal" | "size" | "height" | "width", DataType::Int64) => {
            Some(Encoding::DELTA_BINARY_PACKED)
        }
        ("position", DataType::Utf8) => Some(Encoding::DELTA_BYTE_ARRAY),
        _ => None,
    }
}

pub fn properties(schema: &Schema) -> WriterProperties {
    let mut properties = WriterProperties::builder()
        .set_created_by("cgt-census".to_owned())
        .set_compression(compression())
        .set_statistics_enabled(EnabledStatistics::Chunk)
        .set_offset_index_disabled(true)
        .set_write_batch_size(BATCH_ROWS)
        .set_data_page_row_count_limit(PAGE_ROWS)
        .set_dictionary_page_size_limit(DICTIONARY_BYTES)
        .set_max_row_group_row_count(Some(GROUP_ROWS))
        .set_max_row_group_bytes(Some(GROUP_BYTES));
    for field in schema.fields() {
        let path = || ColumnPath::from(field.name().as_str());
        if let Some(encoding) = delta(field) {
            properties = properties
                .set_column_dictionary_enabled(path(), false)
                .set_column_encoding(path(), encoding);
        }
        if field.data_type() != &DataType::Int64 {
            properties = properties.set_column_statistics_enabled(path(), EnabledStatistics::None);
        }
    }
    properties.build()
}
