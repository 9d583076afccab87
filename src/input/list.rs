//! A user's list of positions: one on each line, or a CSV or TSV file with a `position` column.

use anyhow::{Context, Result, bail, ensure};

use super::Source;
use super::records::{CsvRecord, CsvRecords};
use crate::game::notation::ReadError;
use crate::game::{Engine, ParseError};
use crate::rulesets::Game;
use crate::rulesets::kit::Position;

const SEPARATORS: [char; 3] = ['\t', ';', ','];
const SPREADSHEET_ERRORS: [&str; 6] = ["#NAME?", "#VALUE!", "#REF!", "#N/A", "#NUM!", "#ERROR!"];

#[derive(Default)]
pub struct List {
    /// What messages call the file.
    pub name: String,
    pub rows: Vec<ListRow>,
    /// The header's other columns, as they are written.
    pub columns: Vec<String>,
    /// The lines above the header that were taken for a title.
    titles: Vec<usize>,
}

pub struct ListRow {
    pub line: usize,
    pub position: Position,
    /// Its fields under the other columns, unless it has too many to tell which they are.
    pub others: Option<Vec<String>>,
}

struct Header {
    line: usize,
    separator: char,
    names: Vec<String>,
    column: usize,
}

type Read<'a> = &'a mut dyn FnMut(&str) -> Result<Position>;

/// The positions of a game, of which there must be one, and notes on what was passed over.
/// `budget` is the steps for reading one.
pub fn read_positions(source: &Source, game: &Game, budget: u64) -> Result<(List, Vec<String>)> {
    let mut engine = Engine::new();
    let list = read_list(source, &mut |text| {
        engine.set_budget(budget);
        game.rules.read(&mut engine, text)
    })?;
    let file = &source.name;
    ensure!(!list.rows.is_empty(), "{file}: there is no position in it");
    let mut notes = Vec::new();
    for line in &list.titles {
        notes.push(format!(
            "{file}:{line}: this line is above the header, and is taken for a title"
        ));
    }
    for key in game.ruleset.keys.iter().filter(|key| key.is_rule) {
        let name = &key.name;
        if list.columns.iter().any(|it| it.eq_ignore_ascii_case(name)) {
            notes.push(format!(
                "{file}: the column \"{name}\" is not read; the rules are set with --variant, \
                 or a table's \"variants\""
            ));
        }
    }
    Ok((list, notes))
}

/// Reads every line, or fails at the first that is not a position, a comment, a title or blank.
fn read_list(source: &Source, read: Read<'_>) -> Result<List> {
    let lines: Vec<&str> = source.text.split('\n').collect();
    let header = lines
        .iter()
        .enumerate()
        .find_map(|(index, line)| Header::of(index, line));
    let mut records = header
        .as_ref()
        .map(|header| CsvRecords::new(&source.text, header.separator));
    let mut reader = Reader {
        boards: read("#").is_ok(),
        read,
    };
    let mut list = List {
        name: source.name.clone(),
        ..List::default()
    };
    let mut next = 0;
    while next < lines.len() {
        let index = next;
        let line = lines[next].trim();
        next += 1;
        let place = || format!("{}:{}", source.name, index + 1);
        let alone =
            |position: Option<Position>| position.map(|position| (position, Some(Vec::new())));
        let row = match header.as_ref().zip(records.as_mut()) {
            _ if line
                .chars()
                .all(|c| c.is_whitespace() || c == '"' || SEPARATORS.contains(&c)) =>
            {
                Ok(None)
            }
            Some((header, _)) if index < header.line => reader.title(line).map(|is_title| {
                list.titles.extend(is_title.then_some(index + 1));
                None
            }),
            Some((header, _)) if index == header.line => header.check().map(|()| None),
            Some((header, records)) if header.names.len() > 1 => match records.at(index) {
                record
                    if reader
                        .is_comment_row(header, lines[index], &record)
                        .with_context(place)? =>
                {
                    Ok(None)
                }
                record => record.and_then(|record| {
                    next = index + record.lines;
                    reader.row(header, record.fields).map(Some)
                }),
            },
            _ => reader.line(line).map(alone),
        };
        let row = row.with_context(place)?;
        list.rows.extend(row.map(|(position, others)| ListRow {
            line: index + 1,
            position,
            others,
        }));
    }
    if let Some(Header {
        mut names, column, ..
    }) = header
    {
        names.remove(column);
        list.columns = names;
    }
    Ok(list)
}

impl Header {
    fn of(index: usize, line: &str) -> Option<Header> {
        let line = Some(line).filter(|line| line.to_lowercase().contains("position"))?;
        SEPARATORS.into_iter().find_map(|separator| {
            let mut names: Vec<String> = CsvRecords::new(line, separator)
                .at(0)
                .ok()?
                .fields
                .iter()
                .map(|name| unquoted(name).to_owned())
                .collect();
            while names.pop_if(|name| name.is_empty()).is_some() {}
            let column = names.iter().position(|name| is_position(name))?;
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
            self.names.iter().filter(|name| is_position(name)).count() == 1,
            "two columns are called \"position\""
        );
        Ok(())
    }
}

fn is_position(name: &str) -> bool {
    name.eq_ignore_ascii_case("position")
}

/// The text of a cell that is only carried along. Of all quoting, only a spreadsheet's `="…"` is
/// taken off.
fn carried(cell: &str) -> String {
    let cell = cell.trim();
    let inside = cell
        .strip_prefix("=\"")
        .and_then(|rest| rest.strip_suffix('"'));
    inside
        .filter(|inside| !inside.contains('"'))
        .unwrap_or(cell)
        .to_owned()
}

/// A cell without the quotes, or the apostrophe, that keep a spreadsheet from reading it as a
/// formula.
fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    let inside =
        |(opening, closing): (&str, &str)| cell.strip_prefix(opening)?.strip_suffix(closing);
    [
        ("=\"", "\""),
        ("\"", "\""),
        ("“", "”"),
        ("'", "'"),
        ("'", ""),
    ]
    .into_iter()
    .find_map(inside)
    .map_or(cell, unquoted)
}

fn starts_like_comment(text: &str) -> bool {
    ["#", "//", "%", "```"]
        .iter()
        .any(|mark| text.starts_with(mark))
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

struct Reader<'a> {
    read: Read<'a>,
    /// Whether a position may begin with `#`.
    boards: bool,
}

impl Reader<'_> {
    fn title(&mut self, line: &str) -> Result<bool> {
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
    fn line(&mut self, line: &str) -> Result<Option<Position>> {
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
            // Three backquotes can begin a graph.
            return Ok(starts_like_comment(cell) && (self.read)(cell).is_err());
        }
        let rest = cell.trim_start_matches('#');
        if rest.starts_with(char::is_whitespace) && (self.read)(cell).is_ok() {
            bail!(
                "this could be a board or a comment; take out the spaces, or start the comment with //"
            );
        }
        // Without a space, what goes on like a board is one, even if it holds a slip.
        let word = rest.split(char::is_whitespace).next().unwrap_or_default();
        let marks_and_word = &cell[..cell.len() - rest.len() + word.len()];
        let is_board = rest.is_empty()
            || word.contains(['.', '_', '□', '·', '…', '|'])
            || word.starts_with(|c| c != '+') && (self.read)(marks_and_word).is_ok();
        let is_comment = !is_board;
        ensure!(
            !(is_comment
                && self
                    .position(cell)
                    .is_ok_and(|(position, _)| position.is_sum())),
            "this could be a sum of boards or a comment; start the sum with a board that has \
             an empty cell, or the comment with //"
        );
        Ok(is_comment)
    }

    /// A position, perhaps with a comment after it, and its own text.
    fn position<'t>(&mut self, cell: &'t str) -> Result<(Position, &'t str)> {
        let boards = self.boards;
        let mut read = |text| Ok(((self.read)(text)?, text));
        read(cell).or_else(|error| {
            let comment = cell.char_indices().find(|&(at, c)| {
                let after = &cell[at + c.len_utf8()..];
                let is_next_board =
                    || boards && after.starts_with('#') && cell[..at].trim_end().ends_with('+');
                c.is_whitespace() && starts_like_comment(after) && !is_next_board()
            });
            comment.map_or(Err(error), |(at, _)| read(unquoted(&cell[..at])))
        })
    }

    /// Whether a line of a table with several columns is a comment. `record` is how it reads as a
    /// row.
    fn is_comment_row(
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
            *lines == 1
                && fields.len() == header.names.len()
                && (self.read)(unquoted(&fields[header.column])).is_ok()
        });
        ensure!(
            !holds_position,
            "this could be a row or a comment; delete it, or take the mark off its first field"
        );
        Ok(true)
    }

    /// The position in a row of such a table, and [its other fields](ListRow::others).
    fn row(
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
        let cell = cells
            .get(header.column)
            .map(|cell| unquoted(cell))
            .filter(|cell| !cell.is_empty());
        let alone = self
            .position(cell.context("the \"position\" column is empty in this row")?)
            .map(|read| (read.0, 1));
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
