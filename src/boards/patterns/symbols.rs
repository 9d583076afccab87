//! The text of a pattern, as symbols.

use std::iter::{Enumerate, Peekable};
use std::str::Chars;

use super::letter_set::LetterSet;
use crate::boards::letters::{Alphabet, Letter, plain_letter};
use crate::game::ParseError;

const LONGEST_TEXT: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    Letter(Letter),
    /// `[xo]` or `[^.]`.
    Class(LetterSet),
    /// `?`.
    Any,
    /// `$`.
    Edge,
    /// `$1`, after the arrow.
    Copy(usize),
    Open,
    Close,
    /// `*` or `+`, with the fewest repeats.
    Repeat(usize),
    Arrow,
}

/// A symbol, and the index of its first character.
#[derive(Clone, Copy)]
pub struct Token {
    pub symbol: Symbol,
    pub at: usize,
}

struct SymbolScanner<'a> {
    text: &'a str,
    alphabet: &'a Alphabet<'a>,
    characters: Peekable<Enumerate<Chars<'a>>>,
}

pub fn tokens(text: &str, alphabet: &Alphabet<'_>) -> Result<Vec<Token>, ParseError> {
    if text.chars().nth(LONGEST_TEXT).is_some() {
        let cause = format!("the pattern is longer than the limit of {LONGEST_TEXT} characters");
        return Err(ParseError::new(text, LONGEST_TEXT, cause));
    }
    let mut scanner = SymbolScanner {
        text,
        alphabet,
        characters: text.chars().enumerate().peekable(),
    };
    let mut tokens = Vec::new();
    let mut is_past_arrow = false;
    while let Some((at, character)) = scanner.characters.next() {
        let symbol = match character {
            _ if character.is_whitespace() => continue,
            '?' => Symbol::Any,
            '(' => Symbol::Open,
            ')' => Symbol::Close,
            '*' => Symbol::Repeat(0),
            '+' => Symbol::Repeat(1),
            '[' => Symbol::Class(scanner.class(at)?),
            '$' if is_past_arrow => scanner.digit().map_or(Symbol::Edge, Symbol::Copy),
            '$' => Symbol::Edge,
            '→' => Symbol::Arrow,
            '-' | '−' | '–' | '—' | '=' if scanner.takes('>') => Symbol::Arrow,
            _ => {
                let (letter, repeats) = scanner.letter(at, character)?;
                let symbol = Symbol::Letter(letter);
                tokens.extend(std::iter::repeat_n(Token { symbol, at }, repeats));
                continue;
            }
        };
        is_past_arrow |= symbol == Symbol::Arrow;
        tokens.push(Token { symbol, at });
    }
    Ok(tokens)
}

impl SymbolScanner<'_> {
    fn takes(&mut self, wanted: char) -> bool {
        self.characters.next_if(|next| next.1 == wanted).is_some()
    }

    fn digit(&mut self) -> Option<usize> {
        let (_, digit) = self.characters.next_if(|next| next.1.is_ascii_digit())?;
        Some(digit.to_digit(10)? as usize)
    }

    /// The letter that a character stands for, and how many of it.
    fn letter(&self, at: usize, character: char) -> Result<(Letter, usize), ParseError> {
        let (plain, repeats) = plain_letter(character);
        let letter = self.alphabet.digit(plain).ok_or_else(|| {
            let hint = match character {
                '|' => "a pattern lies along one line, and \"directions\" turns it".to_owned(),
                _ => format!("the letters are {}", self.alphabet.listed()),
            };
            let cause = format!("unknown letter {character:?}; {hint}");
            ParseError::new(self.text, at, cause)
        })?;
        Ok((letter as Letter, repeats))
    }

    /// What follows the `[` at `start`.
    fn class(&mut self, start: usize) -> Result<LetterSet, ParseError> {
        let is_negated = self.takes('^');
        let mut named = LetterSet::EMPTY;
        loop {
            match self.characters.next() {
                Some((_, ']')) => break,
                None | Some((_, '-' | '→')) => {
                    let cause = "this [ is not closed; a class lists each of its letters";
                    return Err(ParseError::new(self.text, start, cause));
                }
                Some((_, space)) if space.is_whitespace() => {}
                Some((at, character)) => named = named.with(self.letter(at, character)?.0),
            }
        }
        let every_letter = 0..self.alphabet.0.len() as Letter;
        let class = LetterSet::of(every_letter.filter(|&letter| named.has(letter) != is_negated));
        if class == LetterSet::EMPTY {
            let cause = "this class has no letter";
            return Err(ParseError::new(self.text, start, cause));
        }
        Ok(class)
    }
}
