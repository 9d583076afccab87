//! A user's list of positions: one on each line, or a CSV or TSV file with a `position` column.

mod cells;
mod header;
mod reader;

use anyhow::{Context, Result, bail, ensure};

use super::records::CsvRecords;
use super::{Source, refuse_bad_bytes};
use crate::game::Engine;
use crate::registration::Game;
use crate::solve::Position;
use cells::{SEPARATORS, is_fence};
use header::Header;
use reader::{ListReader, Read};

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

/// The positions of a game, of which there must be one, and notes on what was passed over.
/// `budget` is the steps for reading one.
pub fn read_positions(source: &Source, game: &Game, budget: u64) -> Result<(List, Vec<String>)> {
    let mut engine = Engine::new();
    let list = read_list(source, game.is_recorded, &mut |text| {
        refuse_bad_bytes(text)?;
        engine.set_budget(budget);
        game.read_listed(&mut engine, text)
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
fn read_list(source: &Source, is_recorded: bool, read: Read<'_>) -> Result<List> {
    let lines: Vec<&str> = source.text.split('\n').collect();
    let header = (0..lines.len()).find_map(|index| Header::of(index, lines[index]));
    let separator = header.as_ref().map(|header| header.separator);
    let mut records = separator.map(|separator| CsvRecords::new(&source.text, separator));
    let mut reader = ListReader::new(read, is_recorded);
    let mut list = List {
        name: source.name.clone(),
        ..List::default()
    };
    // The first line of nothing but `#` that was read as a board.
    let mut bare_marks = None;
    let mut next = 0;
    while next < lines.len() {
        let index = next;
        let line = lines[next].trim();
        next += 1;
        let place = || format!("{}:{}", source.name, index + 1);
        let row = match header.as_ref().zip(records.as_mut()) {
            _ if is_blank(line) || is_fence(line) => Ok(None),
            Some((header, _)) if index < header.line => reader.title(line).map(|is_title| {
                list.titles.extend(is_title.then_some(index + 1));
                None
            }),
            Some((header, _)) if index == header.line => header.check().map(|()| None),
            Some((header, records)) if header.names.len() > 1 => {
                let record = records.at(index);
                let is_comment = reader.is_comment_row(header, lines[index], &record);
                if is_comment.with_context(place)? {
                    continue;
                }
                record.and_then(|record| {
                    next = index + record.lines;
                    reader.refuse_swallowed_rows(header, &lines[index + 1..next])?;
                    reader.row(header, record.fields).map(Some)
                })
            }
            _ => reader
                .line(line)
                .map(|alone| Some((alone?, Some(Vec::new())))),
        };
        let Some((position, others)) = row.with_context(place)? else {
            continue;
        };
        if !is_recorded && line.trim_end_matches(SEPARATORS).chars().all(|c| c == '#') {
            bare_marks.get_or_insert_with(place);
        }
        list.rows.push(ListRow {
            line: index + 1,
            position,
            others,
        });
    }
    if let Some(place) = bare_marks.filter(|_| header.is_none() || reader.has_hash_comment) {
        bail!(
            "{place}: this could be a board with no free cell or a comment; \
             put the board in quotes, or start the comment with //"
        );
    }
    if let Some(header) = header {
        list.columns = header.names;
        list.columns.remove(header.column);
    }
    Ok(list)
}

fn is_blank(line: &str) -> bool {
    line.chars()
        .all(|c| c.is_whitespace() || c == '"' || SEPARATORS.contains(&c))
}
