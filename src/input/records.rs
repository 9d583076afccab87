//! The CSV record that starts at a given line. A list's comments and titles are not records, so it
//! is read line by line.

use std::io::{Cursor, SeekFrom};

use anyhow::{Result, ensure};

/// Each look at a line fills the buffer again, so it is about as long as a line.
const BUFFER_BYTES: usize = 256;

pub struct CsvRecords {
    reader: csv::Reader<Cursor<String>>,
    /// For each line, where its first field starts.
    starts: Vec<usize>,
}

pub struct CsvRecord {
    pub fields: Vec<String>,
    pub lines: usize,
}

impl CsvRecords {
    pub fn new(text: &str, separator: char) -> CsvRecords {
        // People type a space before an opening quote. Before a doubled quote, a space is part of a
        // field.
        let doubled = format!("{separator} \"\"");
        let spaced = format!("{separator} \"");
        let tight = format!("{separator}\"");
        let text = Vec::from_iter(text.split(&doubled).map(|run| run.replace(&spaced, &tight)))
            .join(&doubled)
            + "\n";
        let mut starts = Vec::new();
        let mut end = 0;
        for line in text.split_inclusive('\n') {
            end += line.len();
            starts.push(end - line.trim_start_matches(' ').len());
        }
        let mut builder = csv::ReaderBuilder::new();
        builder
            .delimiter(separator as u8)
            .has_headers(false)
            .flexible(true)
            .buffer_capacity(BUFFER_BYTES);
        CsvRecords {
            reader: builder.from_reader(Cursor::new(text)),
            starts,
        }
    }

    /// `line` is counted from 0, and is not blank.
    pub fn at(&mut self, line: usize) -> Result<CsvRecord> {
        let start = self.starts[line];
        self.reader
            .seek_raw(SeekFrom::Start(start as u64), csv::Position::new())?;
        let mut record = csv::StringRecord::new();
        self.reader.read_record(&mut record)?;
        let lines = 1 + record.as_slice().matches('\n').count();
        // The reader would go on to the next quote that it finds, and so swallow the rows between.
        let source =
            &self.reader.get_ref().get_ref()[start..][..self.reader.position().byte() as usize];
        ensure!(
            lines == 1 || source.matches('"').count().is_multiple_of(2),
            "a quotation mark is never closed"
        );
        Ok(CsvRecord {
            fields: record.iter().map(str::to_owned).collect(),
            lines,
        })
    }
}
