//! Scoring forms as text, such as `<2, <1|0> | ^3>`.

use rustc_hash::FxHashMap;

use super::forms::LARGEST_SCORE;
use super::{Scoring, ScoringForm, Side};
use crate::game::notation::{DEEPEST, LONGEST, ReadError};
use crate::game::{ByPlayer, Error, ParseError, Player, Result, with_stack_room};

struct ScoringReader<'a, 'b> {
    scoring: &'a mut Scoring<'b>,
    text: &'a str,
    characters: Vec<char>,
    at: usize,
    depth: usize,
}

/// As papers and word processors print them.
fn plain(character: char) -> char {
    match character {
        '⟨' | '〈' | '‹' => '<',
        '⟩' | '〉' | '›' => '>',
        '−' | '–' => '-',
        '∣' => '|',
        other => other,
    }
}

/// Whether it starts with `<`, perhaps after signs and round brackets.
pub fn starts_with_a_form(text: &str) -> bool {
    let mut characters = text.chars().map(plain);
    characters.find(|&it| !it.is_whitespace() && !"-(".contains(it)) == Some('<')
}

impl ScoringReader<'_, '_> {
    fn fail<T>(&self, cause: &str) -> Result<T, ReadError> {
        Err(ParseError::new(self.text, self.at, cause).into())
    }

    fn peek(&mut self) -> Option<char> {
        let rest = self.characters[self.at..].iter();
        self.at += rest.take_while(|it| it.is_whitespace()).count();
        self.characters.get(self.at).copied()
    }

    fn takes(&mut self, wanted: char) -> bool {
        let is_there = self.peek() == Some(wanted);
        self.at += usize::from(is_there);
        is_there
    }

    fn expect(&mut self, wanted: char) -> Result<(), ReadError> {
        match self.takes(wanted) {
            true => Ok(()),
            false => self.fail(&format!("expected {wanted}")),
        }
    }

    fn sum(&mut self) -> Result<ScoringForm, ReadError> {
        let mut sum = self.term()?;
        // A minus is left for the term, whose conjugate it takes.
        while self.takes('+') || self.peek() == Some('-') {
            let term = self.term()?;
            sum = self.scoring.sum(sum, term)?;
        }
        Ok(sum)
    }

    fn term(&mut self) -> Result<ScoringForm, ReadError> {
        let mut is_conjugate = false;
        while self.takes('-') {
            is_conjugate ^= true;
        }
        let form = match self.peek() {
            Some(bracket @ ('<' | '(')) => with_stack_room(|| self.bracketed(bracket))?,
            Some('0'..='9') => {
                let score = self.digits()?;
                self.scoring.number(score)?
            }
            Some('{') => return self.fail("a scoring game is written <left|right>, not in braces"),
            _ => return self.fail("expected a score or a game, such as 2 or <1|-1>"),
        };
        match is_conjugate {
            true => Ok(self.scoring.conjugate(form)?),
            false => Ok(form),
        }
    }

    fn bracketed(&mut self, bracket: char) -> Result<ScoringForm, ReadError> {
        if self.depth == DEEPEST {
            return self.fail(&format!("brackets go deeper than the limit of {DEEPEST}"));
        }
        self.at += 1;
        self.depth += 1;
        let form = if bracket == '(' {
            let sum = self.sum()?;
            self.expect(')')?;
            sum
        } else {
            let sides = ByPlayer([self.side('|')?, self.side('>')?]);
            self.scoring.form(sides)?
        };
        self.depth -= 1;
        Ok(form)
    }

    fn side(&mut self, end: char) -> Result<Side, ReadError> {
        let has_empty_set = self.takes('∅');
        let side = if self.takes('^') || has_empty_set {
            let sign = if self.takes('-') { -1 } else { 1 };
            Side::Atom(sign * self.digits()?)
        } else if self.peek() == Some(end) {
            return self.fail("a player with no move needs the final score, as in ^0");
        } else {
            let mut options = vec![self.sum()?];
            while self.takes(',') {
                options.push(self.sum()?);
            }
            Side::Options(options)
        };
        self.expect(end)?;
        Ok(side)
    }

    fn digits(&mut self) -> Result<i64, ReadError> {
        self.peek();
        let rest = self.characters[self.at..].iter();
        let digits: String = rest.take_while(|it| it.is_ascii_digit()).collect();
        let Some(score) = digits.parse().ok().filter(|&it| it <= LARGEST_SCORE) else {
            return self.fail("expected a whole number of at most 2^60");
        };
        self.at += digits.len();
        if matches!(self.characters.get(self.at), Some('.' | '/')) {
            return self.fail("a score is a whole number; multiply them all by their denominator");
        }
        Ok(score)
    }
}

impl Scoring<'_> {
    /// `+` adds games, and `-` takes the conjugate.
    pub fn read(&mut self, text: &str) -> Result<ScoringForm, ReadError> {
        let mut reader = ScoringReader {
            scoring: self,
            text,
            characters: text.chars().map(plain).collect(),
            at: 0,
            depth: 0,
        };
        let form = reader.sum()?;
        match reader.peek() {
            None => Ok(form),
            Some(_) => reader.fail("expected + or the end of the game"),
        }
    }

    /// The options are in the order of their texts, so that it does not depend on the engine.
    pub fn text(&mut self, g: ScoringForm) -> Result<String> {
        if self.height(g) as usize >= DEEPEST {
            return Err(Error::TooLongToPrint);
        }
        let mut printer = ScoringPrinter {
            scoring: self,
            known: FxHashMap::default(),
            characters_kept: 0,
        };
        printer.text(g)
    }
}

struct ScoringPrinter<'a, 'b> {
    scoring: &'a mut Scoring<'b>,
    known: FxHashMap<ScoringForm, String>,
    characters_kept: usize,
}

impl ScoringPrinter<'_, '_> {
    fn text(&mut self, g: ScoringForm) -> Result<String> {
        /// The texts of a form's followers, together, may be this many times the longest allowed.
        const ROOM: usize = 8;
        const CHARACTERS_A_STEP: usize = 16;
        if let Some(known) = self.known.get(&g) {
            return Ok(known.clone());
        }
        let text = match ByPlayer::new(|player| self.scoring.side(g, player)) {
            ByPlayer([Side::Atom(left), Side::Atom(right)]) if left == right => left.to_string(),
            sides => with_stack_room(|| {
                let left = self.side_text(&sides[Player::Left])?;
                let right = self.side_text(&sides[Player::Right])?;
                Ok(format!("<{left}|{right}>"))
            })?,
        };
        self.characters_kept += text.len();
        if text.len() > LONGEST || self.characters_kept > ROOM * LONGEST {
            return Err(Error::TooLongToPrint);
        }
        self.scoring.spend(4 + text.len() / CHARACTERS_A_STEP)?;
        self.known.insert(g, text.clone());
        Ok(text)
    }

    fn side_text(&mut self, side: &Side) -> Result<String> {
        if let Side::Atom(score) = side {
            return Ok(format!("^{score}"));
        }
        let texts = side.options().iter().map(|&option| self.text(option));
        let mut texts = texts.collect::<Result<Vec<_>>>()?;
        texts.sort_unstable();
        Ok(texts.join(","))
    }
}
