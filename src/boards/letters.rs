//! Reading positions that are written with one letter for each square.

use super::shape::{BoardShape, MOST_CELLS};
use crate::game::ParseError;

/// The letter that a character stands for, and how many of it. A word processor turns three dots
/// into one character.
pub fn plain_letter(character: char) -> (char, usize) {
    match character {
        '_' | '□' | '·' => ('.', 1),
        '…' => ('.', 3),
        other => (other, 1),
    }
}

/// The letters that a position is written with, as ASCII. `_` or `□` is read for `.`, and either
/// case for a letter, unless some two letters differ only in case.
pub struct Alphabet<'a>(pub &'a str);

impl Alphabet<'_> {
    pub fn digit(&self, character: char) -> Option<usize> {
        let case_matters = || {
            self.0
                .chars()
                .any(|c| c.is_ascii_lowercase() && self.0.contains(c.to_ascii_uppercase()))
        };
        let in_other_case = || {
            self.0
                .find(|letter: char| letter.eq_ignore_ascii_case(&character))
                .filter(|_| !case_matters())
        };
        let is_it = |letter: u8| char::from(letter) == character;
        self.0.bytes().position(is_it).or_else(in_other_case)
    }

    #[inline]
    pub fn letter(&self, digit: u8) -> u8 {
        self.0.as_bytes()[usize::from(digit)]
    }

    /// Reads rows of letters joined by `separator`. Each comes with the place where it ends.
    pub fn rows(
        &self,
        text: &str,
        separator: Option<char>,
        most: usize,
    ) -> Result<Vec<(Vec<u8>, usize)>, ParseError> {
        let mut rows = Vec::new();
        let mut row = Vec::new();
        let mut total = 0;
        let characters = text.chars().map(Some).chain([None]);
        // Letters may be spaced out, but a gap between runs of letters is more likely a second
        // position.
        let mut last_at = 0;
        let mut spaced = None;
        let blanks_may_be_squares = self.0.contains('.') && !text.contains(['.', '_', '□', '·']);
        for (at, character) in characters
            .enumerate()
            .filter(|(_, c)| !c.is_some_and(char::is_whitespace))
        {
            let Some(character) = character.filter(|&c| Some(c) != separator) else {
                if row.is_empty() {
                    let cause = format!("expected one of {}", self.listed());
                    return Err(ParseError::new(text, at, cause));
                }
                rows.push((std::mem::take(&mut row), at));
                continue;
            };
            let (plain, repeats) = plain_letter(character);
            let Some(digit) = self.digit(plain) else {
                let letters = self.listed();
                let cause = format!("unknown letter {character:?}; expected one of {letters}");
                return Err(ParseError::new(text, at, cause));
            };
            let gap = at.saturating_sub(std::mem::replace(&mut last_at, at) + 1);
            let unclear = gap > 1 || gap == 1 && (text.contains('\t') || blanks_may_be_squares);
            if !row.is_empty() && (*spaced.get_or_insert(gap) != gap || unclear) {
                let cause =
                    "a gap could be an empty square, or start another position; take it out";
                return Err(ParseError::new(text, at, cause));
            }
            total += repeats;
            if total > most {
                let cause = format!("the position is larger than the limit of {most} letters");
                return Err(ParseError::new(text, at, cause));
            }
            row.extend(std::iter::repeat_n(digit as u8, repeats));
        }
        Ok(rows)
    }

    /// Reads a rectangular board, as its shape and its cells in reading order.
    pub fn board(&self, text: &str) -> Result<(BoardShape, Vec<u8>), ParseError> {
        if let Some(board) = self.printed_board(text) {
            return Ok(board);
        }
        let rows = match self.rows(text, Some('|'), MOST_CELLS) {
            Ok(rows) => rows,
            Err(error) => return self.empty_board(text).unwrap_or(Err(error)),
        };
        let width = rows[0].0.len();
        if let Some((number, (row, end))) = (1..).zip(&rows).find(|(_, row)| row.0.len() != width) {
            let cause = format!(
                "the board is ragged: row {number} has {} cells, and row 1 has {width}",
                row.len()
            );
            let at = end - row.len().saturating_sub(width).min(*end);
            return Err(ParseError::new(text, at, cause));
        }
        let shape = BoardShape::new(rows.len() as u8, width as u8);
        Ok((shape, rows.into_iter().flat_map(|row| row.0).collect()))
    }

    /// The same for a height and a width, as in `4x5`. `None` if the text is not of that kind.
    fn empty_board(&self, text: &str) -> Option<Result<(BoardShape, Vec<u8>), ParseError>> {
        let (height, width) = text.split_once(['x', 'X', '×'])?;
        let height: usize = height.trim().parse().ok()?;
        let width: usize = width.trim().parse().ok()?;
        let free = self.digit('.')? as u8;
        let cells = height.saturating_mul(width);
        if !(1..=MOST_CELLS).contains(&cells) {
            let cause = format!("a board has from 1 to the limit of {MOST_CELLS} cells");
            return Some(Err(ParseError::new(text, 0, cause)));
        }
        let shape = BoardShape::new(height as u8, width as u8);
        Some(Ok((shape, vec![free; cells])))
    }

    /// The same for a text that is just as a board is printed. A census of regions reads millions.
    fn printed_board(&self, text: &str) -> Option<(BoardShape, Vec<u8>)> {
        let rows = || text.as_bytes().split(|&letter| letter == b'|');
        let width = rows().next()?.len();
        let mut cells = Vec::with_capacity(text.len().min(MOST_CELLS));
        for row in rows() {
            if row.len() != width || cells.len() + width > MOST_CELLS {
                return None;
            }
            for letter in row {
                cells.push(self.0.bytes().position(|known| known == *letter)? as u8);
            }
        }
        let height = cells.len().checked_div(width)? as u8;
        Some((BoardShape::new(height, width as u8), cells))
    }

    pub fn listed(&self) -> String {
        Vec::from_iter(self.0.chars().map(String::from)).join(" ")
    }
}

/// The bits of a letter.
pub(super) const PLANES: usize = 3;

pub const MOST_LETTERS: usize = 1 << PLANES;

/// A letter, as its place in the alphabet.
pub type Letter = u8;
