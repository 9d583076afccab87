//! A place in the text of a template or a bound.

use crate::game::ParseError;

/// This also bounds how deep brackets can go.
const LONGEST_TEXT: usize = 500;

pub struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
    /// The parameters that may be named.
    names: &'a [String],
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, names: &'a [String]) -> Result<Scanner<'a>, ParseError> {
        if text.chars().nth(LONGEST_TEXT).is_some() {
            let cause = format!("this is longer than the limit of {LONGEST_TEXT} characters");
            return Err(ParseError::new(text, LONGEST_TEXT, cause));
        }
        Ok(Scanner {
            text,
            rest: text,
            names,
        })
    }

    pub fn error(&self, cause: impl Into<String>) -> ParseError {
        let at = self.text.chars().count() - self.rest.chars().count();
        ParseError::new(self.text, at, cause)
    }

    /// The very next character, which may be a space.
    pub fn adjacent(&self) -> Option<char> {
        let plain = |c| if matches!(c, '−' | '–') { '-' } else { c };
        self.rest.chars().next().map(plain)
    }

    pub fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.adjacent()
    }

    pub fn take_if(&mut self, is_wanted: impl Fn(char) -> bool) -> Option<char> {
        let next = self.peek().filter(|&next| is_wanted(next))?;
        let mut characters = self.rest.chars();
        characters.next();
        self.rest = characters.as_str();
        Some(next)
    }

    pub fn takes(&mut self, wanted: char) -> bool {
        self.take_if(|next| next == wanted).is_some()
    }

    pub fn number(&mut self) -> Result<Option<i64>, ParseError> {
        self.peek();
        let after = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &self.rest[..self.rest.len() - after.len()];
        if digits.is_empty() {
            return Ok(None);
        }
        let number = digits.parse();
        let number = number.map_err(|_| self.error("this number does not fit in 64 bits"))?;
        self.rest = after;
        Ok(Some(number))
    }

    /// The place of the longest name that comes next. `T^aF^b` needs no spaces.
    pub fn parameter(&mut self) -> Option<usize> {
        self.peek();
        let names = self.names.iter().enumerate();
        let (place, name) = names
            .filter(|(_, name)| self.rest.starts_with(name.as_str()))
            .max_by_key(|(_, name)| name.len())?;
        self.rest = &self.rest[name.len()..];
        Some(place)
    }

    /// Whether a parameter's name comes next, with no space before it.
    pub fn touches_a_parameter(&self) -> bool {
        let mut names = self.names.iter();
        names.any(|name| self.rest.starts_with(name.as_str()))
    }

    pub fn expected_a_number(&self) -> ParseError {
        self.error(match self.names {
            [] => "expected a whole number; no parameter is defined before this".to_owned(),
            names => format!(
                "expected a whole number, or a parameter: {}",
                names.join(", ")
            ),
        })
    }
}
