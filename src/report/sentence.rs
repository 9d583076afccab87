//! A claim in words, with its figures in place.

use crate::store::Cell;

/// Some columns of one row, by name.
#[derive(Clone)]
pub struct NamedCells<'a>(pub Vec<(&'a str, Cell)>);

pub fn shown(cell: &Cell) -> String {
    match cell {
        Cell::Null => "null".to_owned(),
        _ => cell.to_string(),
    }
}

impl NamedCells<'_> {
    /// As `a = 1; b = 2`.
    pub fn equations(&self) -> String {
        let equation = |(name, cell): &(&str, Cell)| format!("{name} = {}", shown(cell));
        Vec::from_iter(self.0.iter().map(equation)).join("; ")
    }

    /// As `a is 1, b is 2 and c is 3`.
    fn clauses(&self) -> String {
        let clause = |(name, cell): &(&str, Cell)| match cell {
            Cell::Text(text) if !text.is_empty() && !text.contains('`') => {
                format!("{} is `{text}`", name.replace('_', " "))
            }
            _ => format!("{} is {}", name.replace('_', " "), shown(cell)),
        };
        let clauses = Vec::from_iter(self.0.iter().map(clause));
        match clauses.split_last() {
            Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
            _ => clauses.concat(),
        }
    }

    /// The text with each `{{name}}` replaced by that cell. All else stays, since games have
    /// braces too.
    pub fn fill(&self, mut text: &str) -> String {
        let mut filled = String::new();
        while let Some(first) = text.chars().next() {
            let placed = self.0.iter().find_map(|(name, cell)| {
                let rest = text.strip_prefix("{{")?.strip_prefix(name)?;
                Some((cell, rest.strip_prefix("}}")?))
            });
            text = match placed {
                Some((cell, rest)) => {
                    filled += &shown(cell);
                    rest
                }
                None => {
                    filled.push(first);
                    &text[first.len_utf8()..]
                }
            };
        }
        filled
    }
}

/// `filled` is `says` with its cells in place. If it gives the figures no place, a second sentence
/// states them. A flag or a null is taken to be said already.
pub fn sentence(
    says: &str,
    filled: &str,
    row: &NamedCells<'_>,
    figures: &NamedCells<'_>,
) -> String {
    let is_figure = |(_, cell): &(&str, Cell)| !matches!(cell, Cell::Bool(_) | Cell::Null);
    if figures.fill(says) != says || !figures.0.iter().any(is_figure) {
        return filled.to_owned();
    }
    let place = match row.0.is_empty() {
        true => "In the data".to_owned(),
        false => format!("Where {}", row.clauses()),
    };
    format!("{} {place}, {}.", with_full_stop(filled), figures.clauses())
}

pub fn with_full_stop(text: &str) -> String {
    match text.is_empty() || text.ends_with(['.', '!', '?']) {
        true => text.to_owned(),
        false => format!("{text}."),
    }
}
