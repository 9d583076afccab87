//! Cells that many rows have in common, such as the facts of one value.

use super::SharedCell;

/// An entry of a [`Palette`]. It is good until the palette is cleared.
#[derive(Clone, Copy)]
pub struct Pick(pub(super) u32);

/// Some columns that are filled together. An entry has a cell for each, and a row picks an entry.
#[derive(Default)]
pub(super) struct Palette {
    /// By column, and then by entry.
    columns: Vec<Vec<SharedCell>>,
    entries: usize,
    /// How many of the entries an earlier batch had.
    old_entries: usize,
    /// The text of the others.
    pub new_text_bytes: usize,
    /// One for each row of the batch.
    pub picks: Vec<u32>,
}

/// One column of a palette, as a batch sees it.
#[derive(Clone, Copy)]
pub(super) struct Picked<'a> {
    pub entries: &'a [SharedCell],
    /// This many entries are as they were in the batch before.
    pub old_entries: usize,
    pub picks: &'a [u32],
}

impl Palette {
    pub fn of_columns(count: usize) -> Palette {
        Palette {
            columns: vec![Vec::new(); count],
            ..Palette::default()
        }
    }

    pub fn cells(&self) -> usize {
        self.entries * self.columns.len()
    }

    pub fn add(&mut self, cells: impl IntoIterator<Item = SharedCell>) -> Pick {
        for (column, cell) in self.columns.iter_mut().zip(cells) {
            self.new_text_bytes += cell.text().map_or(0, str::len);
            column.push(cell);
        }
        self.entries += 1;
        Pick(self.entries as u32 - 1)
    }

    pub fn column(&self, place: usize) -> Picked<'_> {
        Picked {
            entries: &self.columns[place],
            old_entries: self.old_entries,
            picks: &self.picks,
        }
    }

    pub fn end_batch(&mut self) {
        self.picks.clear();
        self.old_entries = self.entries;
        self.new_text_bytes = 0;
    }
}
