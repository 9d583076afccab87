//! Every row of a part, one at a time, with its cells by name.

use std::fs::File;
use std::iter::Peekable;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use parquet::arrow::arrow_reader::{ParquetRecordBatchReader, ParquetRecordBatchReaderBuilder};

use super::{Batch, Cell, Sink};

pub struct StoredRows {
    names: Rc<[String]>,
    batches: ParquetRecordBatchReader,
    unread: Peekable<std::vec::IntoIter<StoredRow>>,
}

pub struct StoredRow {
    names: Rc<[String]>,
    cells: Vec<Cell>,
}

impl StoredRows {
    pub fn open(path: &Path) -> Result<StoredRows> {
        let reader = ParquetRecordBatchReaderBuilder::try_new(File::open(path)?)?;
        let fields = reader.schema().fields().iter();
        Ok(StoredRows {
            names: fields.map(|field| field.name().clone()).collect(),
            batches: reader.build()?,
            unread: Vec::new().into_iter().peekable(),
        })
    }

    /// The next row, if there is one and it is wanted.
    pub fn next_if(&mut self, is_wanted: impl Fn(&StoredRow) -> bool) -> Result<Option<StoredRow>> {
        while self.unread.peek().is_none()
            && let Some(batch) = self.batches.next()
        {
            let batch = Batch::from(batch?);
            let rows = (0..batch.len()).map(|row| StoredRow {
                names: self.names.clone(),
                cells: batch.row(row),
            });
            self.unread = Vec::from_iter(rows).into_iter().peekable();
        }
        Ok(self.unread.next_if(is_wanted))
    }
}

impl StoredRow {
    /// Null if there is no such column.
    pub fn get(&self, column: &str) -> &Cell {
        let place = self.names.iter().position(|name| name == column);
        place.map_or(&Cell::Null, |place| &self.cells[place])
    }

    pub fn integer<T: TryFrom<i128>>(&self, column: &str) -> Result<T> {
        let cell = self.get(column);
        let integer = cell.as_integer().and_then(|it| it.try_into().ok());
        integer.with_context(|| format!("{column} = \"{cell}\" is out of range"))
    }

    /// Refuses stored rows that differ in any cell from those that `write` hands to its sink.
    pub fn all_match(
        stored: &[StoredRow],
        write: impl FnOnce(Sink<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut stored = stored.iter();
        write(Box::new(|batch: Batch<'_>| {
            for row in 0..batch.len() {
                let found = stored.next().context("a row is missing")?;
                let expected = batch.row(row);
                ensure!(found.cells.len() == expected.len(), "it has other columns");
                let pairs = found.cells.iter().zip(expected);
                for (name, (found, expected)) in found.names.iter().zip(pairs) {
                    ensure!(
                        *found == expected,
                        "a row has {name} = \"{found}\" where \"{expected}\" belongs"
                    );
                }
            }
            Ok(())
        }))?;
        ensure!(stored.next().is_none(), "a row is left over");
        Ok(())
    }
}
