//! The pages of one column of a row group, for a column whose values are encoded here.

use anyhow::Result;
use parquet::basic::Encoding;
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::compression::Codec;
use parquet::encodings::levels::LevelEncoder;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::statistics::Statistics;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use super::encoding;

/// Which rows of a page are null.
pub(super) struct Presence {
    levels: LevelEncoder,
    rows: usize,
    nulls: usize,
}

impl Presence {
    pub fn new() -> Presence {
        Presence {
            levels: LevelEncoder::v1_streaming(1),
            rows: 0,
            nulls: 0,
        }
    }

    pub fn mark(&mut self, is_present: bool, rows: usize) {
        self.levels
            .put_n_with_observer(is_present.into(), rows, |_, _| ());
        self.rows += rows;
        self.nulls += if is_present { 0 } else { rows };
    }
}

pub(super) struct Pages {
    encoding: Encoding,
    dictionary: Option<CompressedPage>,
    data: Vec<CompressedPage>,
    rows: u64,
    pub nulls: u64,
    /// As they are compressed.
    pub bytes: usize,
}

/// The bytes of a column chunk, and what the footer says of them.
pub(super) type ColumnChunk = (Vec<u8>, ColumnCloseResult);

impl Pages {
    pub fn of_encoding(encoding: Encoding) -> Pages {
        Pages {
            encoding,
            dictionary: None,
            data: Vec::new(),
            rows: 0,
            nulls: 0,
            bytes: 0,
        }
    }

    /// The values that are present come encoded, in some sections.
    pub fn push(
        &mut self,
        presence: Presence,
        sections: &[&[u8]],
        codec: &mut dyn Codec,
    ) -> Result<()> {
        let mut body = presence.levels.consume();
        body.reserve(sections.iter().map(|section| section.len()).sum());
        sections.iter().for_each(|it| body.extend_from_slice(it));
        let buf = compressed(&body, codec)?;
        self.rows += presence.rows as u64;
        self.nulls += presence.nulls as u64;
        self.bytes += buf.len();
        let page = Page::DataPage {
            buf: buf.into(),
            num_values: presence.rows as u32,
            encoding: self.encoding,
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        self.data.push(CompressedPage::new(page, body.len()));
        Ok(())
    }

    pub fn set_dictionary(
        &mut self,
        body: &[u8],
        length: usize,
        codec: &mut dyn Codec,
    ) -> Result<()> {
        let page = Page::DictionaryPage {
            buf: compressed(body, codec)?.into(),
            num_values: length as u32,
            encoding: Encoding::PLAIN,
            is_sorted: false,
        };
        self.dictionary = Some(CompressedPage::new(page, body.len()));
        Ok(())
    }

    pub fn close(
        self,
        column: ColumnDescPtr,
        statistics: Option<Statistics>,
    ) -> Result<ColumnChunk> {
        let mut metadata = ColumnChunkMetaData::builder(column);
        let mut encodings = vec![Encoding::RLE, self.encoding];
        let mut bytes = TrackedWrite::new(Vec::new());
        let mut writer = SerializedPageWriter::new(&mut bytes);
        let mut uncompressed_size = 0;
        if let Some(dictionary) = self.dictionary {
            let written = writer.write_page(dictionary)?;
            uncompressed_size += written.uncompressed_size;
            encodings.push(Encoding::PLAIN);
            metadata = metadata
                .set_dictionary_page_offset(Some(0))
                .set_data_page_offset(written.bytes_written as i64);
        }
        for page in self.data {
            uncompressed_size += writer.write_page(page)?.uncompressed_size;
        }
        let bytes = bytes.into_inner()?;

        if let Some(statistics) = statistics {
            metadata = metadata.set_statistics(statistics);
        }
        let metadata = metadata
            .set_compression(encoding::compression())
            .set_encodings(encodings)
            .set_num_values(self.rows as i64)
            .set_total_compressed_size(bytes.len() as i64)
            .set_total_uncompressed_size(uncompressed_size as i64);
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

fn compressed(body: &[u8], codec: &mut dyn Codec) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    codec.compress(body, &mut bytes)?;
    bytes.shrink_to_fit();
    Ok(bytes)
}
