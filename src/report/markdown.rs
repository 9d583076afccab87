//! Markdown in which a user's text stays text.

use crate::query::Answer;
use crate::store::{Cell, Type};

/// Text with nothing in it that Markdown or HTML would act on.
pub fn escape(text: &str) -> String {
    let characters: Vec<char> = text.chars().collect();
    let mut escaped = String::new();
    for (at, &c) in characters.iter().enumerate() {
        let is_letter = |at: usize| characters.get(at).is_some_and(|c| c.is_alphanumeric());
        let inside_word = at > 0 && is_letter(at - 1) && is_letter(at + 1);
        match c {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            _ if c.is_control() => escaped.push(' '),
            '_' if inside_word => escaped.push(c),
            // After a space, a run of these would close a heading.
            '#' if at > 0 && !characters[at - 1].is_whitespace() => escaped.push(c),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// One line of prose: text, except that backticks mark code. In a table even code must escape its
/// bars.
pub fn inline(text: &str, in_table: bool) -> String {
    let pieces: Vec<&str> = text.split('`').collect();
    if pieces.len().is_multiple_of(2) || text.contains("``") {
        return escape(text);
    }
    let bar = if in_table { "\\|" } else { "|" };
    let mut line = String::new();
    for (at, piece) in pieces.into_iter().enumerate() {
        if at % 2 == 1 {
            let code = piece.replace(char::is_control, " ").replace('|', bar);
            line += &format!("`{code}`");
        } else {
            line += &escape(piece);
        }
    }
    line
}

/// Prose at the start of a line, where a dash or a number would begin a list, a rule or a heading.
pub fn opening(text: &str) -> String {
    let line = inline(text, false);
    let line = line.trim_start();
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = &line[..line.len() - rest.len()];
    let is_markup = if number.is_empty() {
        rest.starts_with(['-', '+', '='])
    } else {
        let after_mark = rest.strip_prefix(['.', ')']);
        after_mark.is_some_and(|after| after.is_empty() || after.starts_with(' '))
    };
    format!("{number}{}{rest}", if is_markup { "\\" } else { "" })
}

/// Paragraphs of prose, each followed by a blank line.
pub fn prose(text: &str) -> String {
    text.split("\n\n")
        .filter(|paragraph| !paragraph.trim().is_empty())
        .map(|paragraph| opening(paragraph.trim()) + "\n\n")
        .collect()
}

/// A link to a file, whose name may hold spaces and brackets.
pub fn link(label: &str, path: &str) -> String {
    let path = path.replace(' ', "%20");
    let path = path.replace('(', "%28").replace(')', "%29");
    format!("[{}]({path})", escape(label))
}

/// A row of cells that are Markdown already.
pub fn row(cells: impl IntoIterator<Item = String>) -> String {
    format!("| {} |\n", Vec::from_iter(cells).join(" | "))
}

pub fn header(names: &[&str]) -> String {
    row(names.iter().map(|name| escape(name))) + &row(names.iter().map(|_| "---".to_owned()))
}

/// The lines of a table, with numbers set to the right.
pub fn table(answer: &Answer) -> impl Iterator<Item = String> {
    let rule = |(_, kind): &(String, Type)| match kind {
        Type::Integer | Type::Double => "---:".to_owned(),
        Type::Bool | Type::Text => "---".to_owned(),
    };
    let head = [
        row(answer.columns.iter().map(|column| escape(&column.0))),
        row(answer.columns.iter().map(rule)),
    ];
    let line = move |cells: Vec<Cell>| row(cells.iter().map(|cell| escape(&answer.text(cell))));
    head.into_iter().chain(answer.rows().map(line))
}
