//! The functions of text. Places are counted in characters, from 1.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;

use super::Datum;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextFunction {
    Length,
    Lower,
    Upper,
    Reverse,
    /// These two turn a board, whose rows are joined by `|`.
    UpsideDown,
    Transposed,
    Replace,
    Trim {
        start: bool,
        end: bool,
    },
    Left,
    Right,
    Substring,
    StartsWith,
    EndsWith,
    Position,
    SplitPart,
    /// `||`.
    Join,
    Like,
    LikeInAnyCase,
}

impl TextFunction {
    /// No argument is null, and each has the type that the function wants.
    pub fn apply(self, arguments: &[Datum<'_>]) -> Datum<'static> {
        let text_at = |place: usize| arguments.get(place).and_then(Datum::as_text);
        let number_at = |place: usize| i64::try_from(arguments.get(place)?.as_exact()?).ok();
        let text = text_at(0).unwrap_or_default();
        let part = text_at(1).unwrap_or_default();
        let number = number_at(1).unwrap_or(0);
        let result = match self {
            TextFunction::Length => return Datum::Exact(length(text).into()),
            TextFunction::Position => {
                let place = text.find(part).map_or(0, |at| 1 + length(&text[..at]));
                return Datum::Exact(place.into());
            }
            TextFunction::StartsWith => return Datum::Bool(text.starts_with(part)),
            TextFunction::EndsWith => return Datum::Bool(text.ends_with(part)),
            TextFunction::Like => return Datum::Bool(is_like(text, part)),
            TextFunction::LikeInAnyCase => return Datum::Bool(is_like(&lower(text), &lower(part))),
            TextFunction::Lower => lower(text),
            TextFunction::Upper => text.chars().map(upper_letter).collect(),
            TextFunction::Reverse if text.is_ascii() => text.chars().rev().collect(),
            TextFunction::Reverse => text.graphemes(true).rev().collect(),
            TextFunction::UpsideDown => Vec::from_iter(text.rsplit('|')).join("|"),
            TextFunction::Transposed => {
                let column = |place| {
                    String::from_iter(text.split('|').filter_map(|row| row.chars().nth(place)))
                };
                Vec::from_iter((0..).map(column).take_while(|it| !it.is_empty())).join("|")
            }
            TextFunction::Replace if part.is_empty() => text.to_owned(),
            TextFunction::Replace => text.replace(part, text_at(2).unwrap_or_default()),
            TextFunction::Trim { start, end } => trim(text, text_at(1), start, end).to_owned(),
            TextFunction::Left if number < 0 => between(text, 0, length(text) + number),
            TextFunction::Left => between(text, 0, number),
            TextFunction::Right if number < 0 => between(text, -number, length(text)),
            TextFunction::Right => between(text, length(text) - number, length(text)),
            TextFunction::Substring => substring(text, number, number_at(2)),
            TextFunction::SplitPart => split_part(text, part, number_at(2).unwrap_or(0)),
            TextFunction::Join => [text, part].concat(),
        };
        Datum::Text(Cow::Owned(result))
    }
}

fn length(text: &str) -> i64 {
    text.chars().count() as i64
}

/// Each letter becomes one letter, whatever stands around it.
fn lower(text: &str) -> String {
    text.chars()
        .map(|letter| letter.to_lowercase().next().unwrap_or(letter))
        .collect()
}

fn upper_letter(letter: char) -> char {
    let mut upper = letter.to_uppercase();
    match letter {
        'ß' => 'ẞ',
        _ if upper.len() == 1 => upper.next().unwrap_or(letter),
        _ => letter,
    }
}

fn trim<'a>(mut text: &'a str, characters: Option<&str>, start: bool, end: bool) -> &'a str {
    let is_space =
        |c: char| c.is_whitespace() && !c.is_control() && !matches!(c, '\u{2028}' | '\u{2029}');
    let is_trimmed =
        |c: char| characters.map_or_else(|| is_space(c), |characters| characters.contains(c));
    if start {
        text = text.trim_start_matches(is_trimmed);
    }
    if end {
        text = text.trim_end_matches(is_trimmed);
    }
    text
}

/// The characters after the first `from`, and within the first `to`.
fn between(text: &str, from: i64, to: i64) -> String {
    let (from, to) = (from.max(0) as usize, to.max(0) as usize);
    text.chars().take(to).skip(from).collect()
}

/// How many items come before a place, which counts from the end if it is negative.
fn items_before(place: i64, count: impl FnOnce() -> i64) -> i64 {
    place + if place < 0 { count() } else { -1 }
}

/// A negative count reaches backwards.
fn substring(text: &str, start: i64, count: Option<i64>) -> String {
    let from = items_before(start, || length(text));
    let to = count.map_or(i64::MAX, |count| from + count);
    between(text, from.min(to), from.max(to))
}

fn split_part(text: &str, separator: &str, place: i64) -> String {
    let parts: Vec<&str> = if separator.is_empty() {
        text.split_inclusive(|_| true).collect()
    } else {
        text.split(separator).collect()
    };
    let index = usize::try_from(items_before(place, || parts.len() as i64));
    let part = index.ok().and_then(|index| parts.get(index));
    part.map_or_else(String::new, |&part| part.to_owned())
}

/// `%` matches any text, and `_` one character. On a mismatch, the last `%` takes one character
/// more.
fn is_like(text: &str, pattern: &str) -> bool {
    let mut text = text.chars();
    let mut pattern = pattern.chars();
    let mut after_last_wildcard = None;
    loop {
        let wanted = pattern.next();
        if wanted == Some('%') {
            after_last_wildcard = Some((text.clone(), pattern.clone()));
            continue;
        }
        match (wanted, text.next()) {
            (None, None) => return true,
            (Some(wanted), Some(found)) if wanted == '_' || wanted == found => {}
            _ => {
                let Some((text_there, pattern_there)) = &mut after_last_wildcard else {
                    return false;
                };
                if text_there.next().is_none() {
                    return false;
                }
                text = text_there.clone();
                pattern = pattern_there.clone();
            }
        }
    }
}
