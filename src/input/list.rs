//! A user's list of positions: one on each line, or a CSV or TSV file with a `position` column.

use anyhow::{Context, Result, bail, ensure};

use super::Source;
use super::records::{Record, Records};
use crate::game::ParseError;
use crate::game::notation::ReadError;
use crate::rulesets::kit::Position;

const SEPARATORS: [char; 3] = ['\t', ';', ','];
const SPREADSHEET_ERRORS: [&str; 6] = ["#NAME?", "#VALUE!", "#REF!", "#N/A", "#NUM!", "#ERROR!"];

#[derive(Default)]
pub struct List {
    /// What messages call the file.
    pub name: String,
    pub rows: Vec<ListRow>,
    /// The header's other columns.
    pub columns: Vec<String>,
    /// The lines above the header that were taken for a title.
    pub titles: Vec<usize>,
}

pub struct ListRow {
    pub line: usize,
    pub position: Position,
}

struct Header {
    line: usize,
    separator: char,
    names: Vec<String>,
    column: usize,
}

type Read<'a> = &'a mut dyn FnMut(&str) -> Result<Position>;

/// Reads every line, or fails at the first that is not a position, a comment, a title or blank.
pub fn read_list(source: &Source, read: Read<'_>) -> Result<List> {
    let lines: Vec<&str> = source.text.split('\n').collect();
    let header = lines.iter().enumerate().find_map(|(index, line)| Header::of(index, line));
    let mut records = header.as_ref().map(|header| Records::new(&source.text, header.separator));
    let mut reader = Reader { boards: read("#").is_ok(), read };
    let (mut list, mut next) = (List { name: source.name.clone(), ..List::default() }, 0);
    while next < lines.len() {
        let (index, line) = (next, lines[next].trim());
        next += 1;
        let position = match header.as_ref().zip(records.as_mut()) {
            _ if line.chars().all(|c| c.is_whitespace() || c == '"' || SEPARATORS.contains(&c)) => Ok(None),
            Some((header, _)) if index < header.line => reader.title(line).map(|is_title| {
                list.titles.extend(is_title.then_some(index + 1));
                None
            }),
            Some((header, _)) if index == header.line => header.check().map(|()| None),
            Some((header, records)) if header.names.len() > 1 => {
                reader.record(header, lines[index], records.at(index)).map(|(position, used)| {
                    next = index + used;
                    position
                })
            }
            _ => reader.line(line),
        };
        list.rows.extend(
            position
                .with_context(|| format!("{}:{}", source.name, index + 1))?
                .map(|position| ListRow { line: index + 1, position }),
        );
    }
    list.columns = header.map_or(Vec::new(), |header| header.names);
    Ok(list)
}

impl Header {
    fn of(index: usize, line: &str) -> Option<Header> {
        let line = Some(line.to_lowercase()).filter(|line| line.contains("position"))?;
        SEPARATORS.into_iter().find_map(|separator| {
            let mut names: Vec<String> = Records::new(&line, separator)
                .at(0)
                .ok()?
                .fields
                .iter()
                .map(|name| unquoted(name).to_owned())
                .collect();
            while names.pop_if(|name| name.is_empty()).is_some() {}
            let column = names.iter().position(|name| name == "position")?;
            // A lone # may head a column of row numbers.
            (names[0] == "#" || !starts_like_comment(&names[0])).then_some(Header {
                line: index,
                separator,
                names,
                column,
            })
        })
    }

    fn check(&self) -> Result<()> {
        ensure!(
            self.names.iter().filter(|name| *name == "position").count() == 1,
            "two columns are called \"position\""
        );
        Ok(())
    }
}

/// A cell without the quotes, or the apostrophe, that keep a spreadsheet from reading it as a formula.
fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    let inside = |(opening, closing): (&str, &str)| cell.strip_prefix(opening)?.strip_suffix(closing);
    [("=\"", "\""), ("\"", "\""), ("“", "”"), ("'", "'"), ("'", "")].into_iter().find_map(inside).map_or(cell, unquoted)
}

fn starts_like_comment(text: &str) -> bool {
    ["#", "//", "%", "```"].iter().any(|mark| text.starts_with(mark))
}

/// Whether some neighbouring numbers are parted by commas, tabs or spaces, and others by another of these.
fn mixes_gaps(text: &str) -> bool {
    let gaps = text.split(|c: char| c.is_ascii_digit()).map(|gap| gap.strip_suffix(['-', '−', '–']).unwrap_or(gap));
    let mut kinds = gaps
        .filter(|gap| !gap.is_empty() && gap.chars().all(|c| c == ',' || c.is_whitespace()))
        .map(|gap| (gap.contains(','), gap.contains('\t')));
    kinds.next().is_some_and(|first| kinds.any(|kind| kind != first))
}

fn is_syntax(error: &anyhow::Error) -> bool {
    error.is::<ParseError>() || matches!(error.downcast_ref(), Some(ReadError::Syntax(_)))
}

struct Reader<'a> {
    read: Read<'a>,
    /// Whether a position may begin with `#`.
    boards: bool,
}

impl Reader<'_> {
    fn title(&mut self, line: &str) -> Result<bool> {
        match self.line(line) {
            Ok(Some(_)) => {
                bail!("this line is above the header but reads as a position; move it below the header, or delete it")
            }
            Ok(None) => Ok(false),
            Err(_) => Ok(!line.to_lowercase().starts_with("sep=")),
        }
    }

    /// A line that holds nothing but a position or a comment.
    fn line(&mut self, line: &str) -> Result<Option<Position>> {
        let cell = unquoted(line.trim_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(&c)));
        if self.is_comment(cell)? {
            return Ok(None);
        }
        let (position, text) = self.position(cell)?;
        // A tab may part coins, as a comma does, or single squares. Anywhere else it parts columns.
        let is_square = |field: &str| field.chars().count() == 1 && !field.starts_with(|c: char| c.is_ascii_digit());
        let tabs_part_columns =
            text.contains('\t') && !text.split('\t').all(is_square) && (self.read)(&text.replace('\t', ",")).is_err();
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
            bail!("this could be a board or a comment; take out the spaces, or start the comment with //");
        }
        // Without a space, what goes on like a board is one, even if it holds a slip.
        let word = rest.split(char::is_whitespace).next().unwrap_or_default();
        Ok(!rest.is_empty() && !word.contains(['.', '_', '□', '·', '…', '|']))
    }

    /// A position, perhaps with a comment after it, and its own text.
    fn position<'t>(&mut self, cell: &'t str) -> Result<(Position, &'t str)> {
        let mut read = |text| Ok(((self.read)(text)?, text));
        read(cell).or_else(|error| {
            let comment = cell
                .char_indices()
                .find(|&(at, c)| c.is_whitespace() && starts_like_comment(&cell[at + c.len_utf8()..]));
            comment.map_or(Err(error), |(at, _)| read(unquoted(&cell[..at])))
        })
    }

    /// A row of a table with several columns, and how many lines it takes.
    fn record(&mut self, header: &Header, line: &str, record: Result<Record>) -> Result<(Option<Position>, usize)> {
        let first = unquoted(line.split(header.separator).next().unwrap_or_default()).trim_start_matches('"');
        let commented = if header.column == 0 { self.is_comment(first)? } else { starts_like_comment(first) };
        // A first field such as #3 is a row number, not a comment.
        if commented && (header.column == 0 || !first[1..].starts_with(|c: char| c.is_ascii_digit())) {
            let cells = record.ok().filter(|record| record.lines == 1).map_or(Vec::new(), |record| record.fields);
            let holds_position = header.column > 0
                && cells.len() == header.names.len()
                && (self.read)(unquoted(&cells[header.column])).is_ok();
            ensure!(
                !holds_position,
                "this could be a row or a comment; delete it, or take the mark off its first field"
            );
            return Ok((None, 1));
        }
        let Record { fields: mut cells, lines: used } = record?;
        while cells.len() > header.names.len() && cells.pop_if(|cell| cell.trim().is_empty()).is_some() {}
        let cell = cells.get(header.column).map(|cell| unquoted(cell)).filter(|cell| !cell.is_empty());
        let alone = self.position(cell.context("the \"position\" column is empty in this row")?).map(|read| read.0);
        // Surplus fields may come from commas inside the position, or inside another column.
        let surplus = cells.len().saturating_sub(header.names.len());
        if surplus == 0 || alone.as_ref().is_err_and(|error| !is_syntax(error)) {
            return Ok((Some(alone?), used));
        }
        let mut joined = (1..=surplus)
            .filter_map(|more| (self.read)(cells[header.column..=header.column + more].join(",").trim()).ok());
        match (alone, joined.next(), joined.next()) {
            (Err(_), Some(position), None) | (Ok(position), None, _) => Ok((Some(position), used)),
            (Err(error), None, _) => Err(error),
            _ => bail!(
                "this row has {} fields and the header has {}; put quotes around a position that holds commas",
                cells.len(),
                header.names.len()
            ),
        }
    }
}
