//! The Parquet settings of every part. The benchmark includes this file, to write as the product does.

use arrow::datatypes::{DataType, Schema};
use parquet::basic::{Compression, Encoding, ZstdLevel};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::schema::types::ColumnPath;

pub fn properties(schema: &Schema) -> WriterProperties {
    let mut properties = WriterProperties::builder()
        .set_created_by("cgt-census".to_owned())
        .set_compression(Compression::ZSTD(ZstdLevel::default()))
        .set_statistics_enabled(EnabledStatistics::Chunk)
        .set_offset_index_disabled(true)
        .set_write_batch_size(8192)
        .set_data_page_row_count_limit(1 << 16)
        .set_dictionary_page_size_limit(64 << 20)
        .set_max_row_group_row_count(Some(1 << 19))
        .set_max_row_group_bytes(Some(256 << 20));
    for field in schema.fields() {
        let path = || ColumnPath::from(field.name().as_str());
        // In these columns a row differs little, or not at all, from the one before.
        let delta = match (field.name().as_str(), field.data_type()) {
            ("ordinal" | "size" | "height" | "width", DataType::Int64) => Some(Encoding::DELTA_BINARY_PACKED),
            ("position", DataType::Utf8) => Some(Encoding::DELTA_BYTE_ARRAY),
            _ => None,
        };
        if let Some(encoding) = delta {
            properties = properties.set_column_dictionary_enabled(path(), false).set_column_encoding(path(), encoding);
        }
        if field.data_type() != &DataType::Int64 {
            properties = properties.set_column_statistics_enabled(path(), EnabledStatistics::None);
        }
    }
    properties.build()
}
