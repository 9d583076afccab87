//! The marks that spreadsheets and people put around the text of a cell.

use std::ops::RangeInclusive;

pub const SEPARATORS: [char; 3] = ['\t', ';', ','];

/// The text of a cell that is only carried along. Of all quoting, only a spreadsheet's `="…"` is
/// taken off.
pub fn carried(cell: &str) -> String {
    let cell = cell.trim();
    match cell.strip_prefix("=\"").and_then(|it| it.strip_suffix('"')) {
        Some(inside) if !inside.contains('"') => inside.to_owned(),
        _ => cell.to_owned(),
    }
}

/// A cell without the quotes, or the apostrophe, that keep a spreadsheet from reading it as a
/// formula.
pub fn unquoted(cell: &str) -> &str {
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

pub fn starts_like_comment(text: &str) -> bool {
    ["#", "//", "%"].iter().any(|mark| text.starts_with(mark))
}

/// Whether a line opens or closes a block that was copied from Markdown. Three backquotes can also
/// begin a graph, or stand around a position.
pub fn is_fence(line: &str) -> bool {
    let languages = ["", "text", "txt", "plaintext", "csv", "tsv"];
    let language = line.strip_prefix("```");
    language.is_some_and(|language| languages.contains(&language))
}

/// Whether a text may be one number with its digits in groups, such as `1,500`.
pub fn has_grouped_digits(text: &str) -> bool {
    let has_digits = |group: &str, lengths: RangeInclusive<usize>| {
        lengths.contains(&group.len()) && group.bytes().all(|byte| byte.is_ascii_digit())
    };
    let unsigned = text.trim().trim_start_matches(['-', '−']);
    let groups = Vec::from_iter(unsigned.split([',', '\u{a0}', '\u{2009}', '\u{202f}']));
    groups.len() > 1
        && has_digits(groups[0], 1..=3)
        && groups[1..].iter().all(|group| has_digits(group, 3..=3))
}
