//! Markdown in which a user's text stays text.

use crate::query::Answer;
use crate::store::Type;

/// Text with nothing in it that Markdown or HTML would act on.
pub fn escape(text: &str) -> String {
    let characters: Vec<char> = text.chars().collect();
    let mut escaped = String::new();
    for (at, &c) in characters.iter().enumerate() {
        let inside_word = at > 0
            && characters[at - 1].is_alphanumeric()
            && characters.get(at + 1).is_some_and(|next| next.is_alphanumeric());
        match c {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\n' | '\r' => escaped.push(' '),
            '_' if inside_word => escaped.push(c),
            '#' if at > 0 => escaped.push(c),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// One line of prose: text, except that backticks mark code. In a table even code must escape its bars.
pub fn inline(text: &str, in_table: bool) -> String {
    let pieces: Vec<&str> = text.split('`').collect();
    if pieces.len().is_multiple_of(2) || text.contains("``") {
        return escape(text);
    }
    let code = |piece: &str| format!("`{}`", piece.replace('\n', " ").replace('|', if in_table { "\\|" } else { "|" }));
    pieces.iter().enumerate().map(|(at, piece)| if at % 2 == 1 { code(piece) } else { escape(piece) }).collect()
}

/// Paragraphs of prose, each followed by a blank line.
pub fn prose(text: &str) -> String {
    text.split("\n\n")
        .filter(|paragraph| !paragraph.trim().is_empty())
        .map(|paragraph| inline(paragraph.trim(), false) + "\n\n")
        .collect()
}

/// A link to a file, whose name may hold spaces and brackets.
pub fn link(label: &str, path: &str) -> String {
    format!("[{}]({})", escape(label), path.replace(' ', "%20").replace('(', "%28").replace(')', "%29"))
}

/// A row of cells that are Markdown already.
pub fn row(cells: impl IntoIterator<Item = String>) -> String {
    format!("| {} |\n", cells.into_iter().collect::<Vec<_>>().join(" | "))
}

pub fn header(names: &[&str]) -> String {
    row(names.iter().map(|name| escape(name))) + &row(names.iter().map(|_| "---".to_owned()))
}

/// The lines of a table, with numbers set to the right.
pub fn table(answer: &Answer) -> impl Iterator<Item = String> {
    let rule = |(_, kind): &(String, Type)| {
        if matches!(kind, Type::Integer | Type::Double) { "---:" } else { "---" }.to_owned()
    };
    let head = [row(answer.columns.iter().map(|column| escape(&column.0))), row(answer.columns.iter().map(rule))];
    head.into_iter().chain(answer.rows().map(|cells| row(cells.iter().map(|cell| escape(&cell.to_string())))))
}
