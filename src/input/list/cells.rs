//! The marks that spreadsheets and people put around the text of a cell.

pub const SEPARATORS: [char; 3] = ['\t', ';', ','];

/// The text of a cell that is only carried along. Of all quoting, only a spreadsheet's `="…"` is
/// taken off.
pub fn carried(cell: &str) -> String {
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
    ["#", "//", "%", "```"]
        .iter()
        .any(|mark| text.starts_with(mark))
}
