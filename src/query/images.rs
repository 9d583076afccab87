//! The view `TABLE_all`, which has a row for each image of a region, or each order of a pair.

use super::syntax::{quoted_name, quoted_text};
use super::{ROW_NUMBER, SqlTable};
use crate::store::{Change, Field, Images, ImagesOf, Mirror, Turn, TurnGroup, Type};

/// DuckDB's versions of the two functions of a board's text that the views use.
pub const BOARD_MACROS: &str = "\
    CREATE MACRO \"board upside down\"(p) AS array_to_string(list_reverse(string_split(p, '|')), '|');\n\
    CREATE MACRO \"board transposed\"(p) AS array_to_string(list_transform(range(1, length(split_part(p, '|', 1)) + 1), \
    lambda c: array_to_string(list_transform(string_split(p, '|'), lambda r: r[c]), '')), '|');\n";

impl SqlTable {
    /// `None` if its rows stand only for themselves, or if none of its columns can be mirrored.
    pub fn view_of_all(&self) -> Option<SqlTable> {
        let images = self.images.as_ref().filter(|it| !it.mirrors.is_empty())?;
        let is_mirrored = |field: &Field| images.mirror(&field.name).is_some();
        let (fields, left_out): (Vec<_>, Vec<_>) =
            self.fields.iter().cloned().partition(is_mirrored);
        let mut selects = Vec::new();
        let mut select = |place: usize, cell: &dyn Fn(&Field) -> String, condition: &str| {
            let item = |field: &Field| format!("{} AS {}", cell(field), quoted_name(&field.name));
            let mut items = Vec::from_iter(fields.iter().map(item));
            if self.is_numbered {
                items.push(format!("8 * {ROW_NUMBER} + {place} AS {ROW_NUMBER}"));
            }
            let (items, table) = (items.join(", "), quoted_name(&self.name));
            selects.push(format!("SELECT {items} FROM {table} WHERE {condition}"));
        };
        match &images.of {
            ImagesOf::Pairs => {
                select(0, &|field| quoted_name(&field.name), "TRUE");
                select(1, &|field| mirrored(images, field), "g <> h");
            }
            ImagesOf::Regions(groups) => {
                for group in groups {
                    for (place, &turn) in group.turns.iter().enumerate() {
                        let cell = |field: &Field| turned_cell(images, field, turn);
                        select(place, &cell, &is_new_image(group, place));
                    }
                }
            }
        }
        Some(SqlTable {
            name: format!("{}_all", self.name),
            view: Some(selects.join(" UNION ALL ")),
            left_out: left_out.iter().map(|it| it.name.to_string()).collect(),
            is_numbered: self.is_numbered,
            fields,
            ..SqlTable::default()
        })
    }
}

fn mirrored(images: &Images, field: &Field) -> String {
    let Mirror { from, change, .. } = images
        .mirror(&field.name)
        .expect("the view has only such columns");
    let from = quoted_name(from);
    let exchanged = |pairs: &[[&str; 2]]| {
        let both_ways =
            |[a, b]: &[&str; 2]| format!("WHEN '{a}' THEN '{b}' WHEN '{b}' THEN '{a}' ");
        let cases = String::from_iter(pairs.iter().map(both_ways));
        format!("CASE {from} {cases}ELSE {from} END")
    };
    match change {
        Change::Same => from.clone(),
        Change::Negative if field.kind == Type::Text => format!("game_negative({from})"),
        Change::Negative => format!("0 - {from}"),
        Change::Winner => exchanged(&[["L", "R"], ["LL", "RR"], ["LD", "DR"], ["DL", "RD"]]),
        Change::Relation => exchanged(&[["<", ">"]]),
    }
}

fn turned_cell(images: &Images, field: &Field, turn: Turn) -> String {
    match &*field.name {
        "position" => turned_board(turn),
        "height" if turn.transposes => "width".to_owned(),
        "width" if turn.transposes => "height".to_owned(),
        _ if turn.negates => mirrored(images, field),
        name => quoted_name(name),
    }
}

fn turned_board(turn: Turn) -> String {
    let call = |is_wanted: bool, function: &str, board: String| match is_wanted {
        true => format!("{function}({board})"),
        false => board,
    };
    let board = call(turn.reverses_columns, "REVERSE", "\"position\"".to_owned());
    let is_upside_down = turn.reverses_columns != turn.reverses_rows;
    let board = call(is_upside_down, "\"board upside down\"", board);
    call(turn.transposes, "\"board transposed\"", board)
}

/// Whether a row is of the group, and one of its turns gives a board that no earlier one does.
fn is_new_image(group: &TurnGroup, place: usize) -> String {
    let board = turned_board(group.turns[place]);
    let earlier = group.turns[..place].iter();
    let differs =
        String::from_iter(earlier.map(|&turn| format!(" AND {board} <> {}", turned_board(turn))));
    let mut variant = String::new();
    for (key, cell) in &group.variant {
        if !cell.is_array() && !cell.is_object() {
            let cell = cell.as_str().map_or_else(|| cell.to_string(), quoted_text);
            variant += &format!("{} = {cell} AND ", quoted_name(key));
        }
    }
    let turns = group.turns.len();
    format!("{variant}CASE WHEN images = {turns} THEN TRUE ELSE TRUE{differs} END")
}
