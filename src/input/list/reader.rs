//! Telling a position from a comment or a title, in one line or row of a list.

use anyhow::{Result, bail, ensure};

use super::cells::{SEPARATORS, carried, has_grouped_digits, starts_like_comment, unquoted};
use super::header::Header;
use crate::game::ParseError;
use crate::game::notation::ReadError;
use crate::input::records::CsvRecord;
use crate::solve::Position;

const SPREADSHEET_ERRORS: [&str; 6] = ["#NAME?", "#VALUE!", "#REF!", "#N/A", "#NUM!", "#ERROR!"];

pub type Read<'a> = &'a mut dyn FnMut(&str) -> Result<Position>;

pub struct ListReader<'a> {
    read: Read<'a>,
    /// Whether a position may begin with `#`.
    boards: bool,
    /// Whether a line has been taken for a comment that begins with `#`.
    pub has_hash_comment: bool,
    /// As [`Game::is_recorded`](crate::registration::Game::is_recorded).
    is_recorded: bool,
}

impl<'a> ListReader<'a> {
    pub fn new(read: Read<'a>, is_recorded: bool) -> ListReader<'a> {
        ListReader {
            boards: read("#").is_ok(),
            has_hash_comment: false,
            is_recorded,
            read,
        }
    }

    pub fn title(&mut self, line: &str) -> Result<bool> {
        match self.line(line) {
            Ok(Some(_)) => {
                bail!(
                    "this line is above the header but reads as a position; move it below the header, or delete it"
                )
            }
            Ok(None) => Ok(false),
            Err(_) => Ok(!line.to_lowercase().starts_with("sep=")),
        }
    }

    /// A line that holds nothing but a position or a comment.
    pub fn line(&mut self, line: &str) -> Result<Option<Position>> {
        let cell =
            unquoted(line.trim_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(&c)));
        if self.is_comment(cell)? {
            return Ok(None);
        }
        let (position, text) = self.position(cell)?;
        // A tab may part coins, as a comma does, or single squares. Anywhere else it parts columns.
        let is_square = |field: &str| {
            field.chars().count() == 1 && !field.starts_with(|c: char| c.is_ascii_digit())
        };
        let tabs_part_columns = text.contains('\t')
            && !text.split('\t').all(is_square)
            && (self.read)(&text.replace('\t', ",")).is_err();
        ensure!(
            !tabs_part_columns && (text.contains('{') || !mixes_gaps(text)),
            "this could be one position or several columns; part its numbers in one way, or add a header with a \"position\" column"
        );
        Ok(Some(position))
    }

    fn is_comment(&mut self, cell: &str) -> Result<bool> {
        ensure!(
            !SPREADSHEET_ERRORS.contains(&cell),
            "a spreadsheet has replaced this position by {cell}; format the column as text"
        );
        if !self.boards || !cell.starts_with('#') {
            return Ok(starts_like_comment(cell));
        }
        let rest = cell.trim_start_matches('#');
        if rest.starts_with(char::is_whitespace) && (self.read)(cell).is_ok() {
            bail!(
                "this could be a board or a comment; take out the spaces, or start the comment with //"
            );
        }
        // Without a space, what goes on like a board is one, even if it holds a slip.
        let word = rest.split(char::is_whitespace).next().unwrap_or_default();
        // A byte that could not be decoded may have been a square.
        let marks_and_word =
            cell[..cell.len() - rest.len() + word.len()].replace(char::REPLACEMENT_CHARACTER, ".");
        let is_board = rest.is_empty()
            || word.contains(['.', '_', '□', '·', '…', '|'])
            || word.starts_with(|c| c != '+') && (self.read)(&marks_and_word).is_ok();
        if is_board {
            return Ok(false);
        }
        ensure!(
            !self.position(cell).is_ok_and(|read| read.0.is_sum()),
            "this could be a sum of boards or a comment; start the sum with a board that has \
             an empty cell, or the comment with //"
        );
        self.has_hash_comment = true;
        Ok(true)
    }

    /// A position, perhaps with a comment after it, and its own text.
    fn position<'t>(&mut self, cell: &'t str) -> Result<(Position, &'t str)> {
        let mut text = cell;
        let mut position = (self.read)(text);
        if position.is_err()
            && let Some(end) = self.end_before_comment(cell)?
        {
            text = unquoted(&cell[..end]);
            position = (self.read)(text);
        }
        ensure!(
            position.is_err() || self.is_recorded || !text.split('+').any(has_grouped_digits),
            "{text} could be one number or several; write one without separators, or several with spaces"
        );
        Ok((position?, text))
    }

    fn end_before_comment(&mut self, cell: &str) -> Result<Option<usize>> {
        for (at, space) in cell.match_indices(char::is_whitespace) {
            let after = &cell[at + space.len()..];
            let is_next_term = self.boards && cell[..at].trim_end().ends_with('+');
            if starts_like_comment(after) && !is_next_term {
                return Ok(self.is_comment(after)?.then_some(at));
            }
        }
        Ok(None)
    }

    /// Whether a line of a table with several columns is a comment. `record` is how it reads as a
    /// row.
    pub fn is_comment_row(
        &mut self,
        header: &Header,
        line: &str,
        record: &Result<CsvRecord>,
    ) -> Result<bool> {
        let first = unquoted(line.split(header.separator).next().unwrap_or_default())
            .trim_start_matches('"');
        if header.column == 0 {
            return self.is_comment(first);
        }
        // A first field such as #3 is a row number, not a comment.
        if !starts_like_comment(first) || first[1..].starts_with(|c: char| c.is_ascii_digit()) {
            return Ok(false);
        }
        let holds_position = record.as_ref().is_ok_and(|CsvRecord { fields, lines }| {
            let cell = fields.get(header.column).filter(|_| *lines == 1);
            cell.is_some_and(|cell| (self.read)(unquoted(cell)).is_ok())
        });
        ensure!(
            !holds_position || self.is_recorded,
            "this could be a row or a comment; delete it, or take the mark off its first field"
        );
        Ok(true)
    }

    /// Fails if one of the later lines of a quoted field is like a row, as it is after a ditto mark.
    pub fn refuse_swallowed_rows(&mut self, header: &Header, lines: &[&str]) -> Result<()> {
        for line in lines.iter().filter(|_| !self.is_recorded) {
            let cells = Vec::from_iter(line.split(header.separator));
            let cell = cells.get(header.column).filter(|_| cells.len() > 1);
            ensure!(
                cell.is_none_or(|cell| (self.read)(unquoted(cell)).is_err()),
                "a quotation mark opens a field that would take in the row \"{line:.80}\"; \
                 close it on this line, or take it out"
            );
        }
        Ok(())
    }

    /// The position in a row of such a table, and [its other fields](super::ListRow::others).
    pub fn row(
        &mut self,
        header: &Header,
        mut cells: Vec<String>,
    ) -> Result<(Position, Option<Vec<String>>)> {
        while cells.len() > header.names.len()
            && cells.pop_if(|cell| cell.trim().is_empty()).is_some()
        {}
        let (position, taken) = self.position_among(header, &cells)?;
        cells.drain(header.column..header.column + taken);
        let others = (cells.len() < header.names.len())
            .then(|| cells.iter().map(|cell| carried(cell)).collect());
        Ok((position, others))
    }

    /// The position, and how many cells it takes.
    fn position_among(&mut self, header: &Header, cells: &[String]) -> Result<(Position, usize)> {
        let cell = cells.get(header.column).map_or("", |cell| unquoted(cell));
        ensure!(
            !cell.is_empty(),
            "the \"position\" column is empty in this row"
        );
        let alone = self.position(cell).map(|read| (read.0, 1));
        // Surplus fields may come from commas inside the position, or inside another column.
        let surplus = cells.len().saturating_sub(header.names.len());
        if surplus == 0 || alone.as_ref().is_err_and(|error| !is_syntax(error)) {
            return alone;
        }
        let mut joined = (2..=surplus + 1).filter_map(|taken| {
            let text = cells[header.column..header.column + taken].join(",");
            Some(((self.read)(text.trim()).ok()?, taken))
        });
        match (alone, joined.next(), joined.next()) {
            (Err(_), Some(reading), None) | (Ok(reading), None, _) => Ok(reading),
            (Err(error), None, _) => Err(error),
            _ => bail!(
                "this row has {} fields and the header has {}; put quotes around a position that holds commas",
                cells.len(),
                header.names.len()
            ),
        }
    }
}

/// Whether some neighbouring numbers are parted by commas, tabs or spaces, and others by another of
/// these.
fn mixes_gaps(text: &str) -> bool {
    let gaps = text
        .split(|c: char| c.is_ascii_digit())
        .map(|gap| gap.strip_suffix(['-', '−', '–']).unwrap_or(gap));
    let mut kinds = gaps
        .filter(|gap| !gap.is_empty() && gap.chars().all(|c| c == ',' || c.is_whitespace()))
        .map(|gap| (gap.contains(','), gap.contains('\t')));
    kinds
        .next()
        .is_some_and(|first| kinds.any(|kind| kind != first))
}

fn is_syntax(error: &anyhow::Error) -> bool {
    error.is::<ParseError>() || matches!(error.downcast_ref(), Some(ReadError::Syntax(_)))
}
