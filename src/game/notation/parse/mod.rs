//! The grammar of games. Errors point at a character.
//!
//! ```text
//! sum     = sided { ("+" | "-") sided | switch-term }
//! sided   = ordinal [ "&" ordinal ]
//! ordinal = term { ":" term }
//! term    = { "+" | "-" } ( primary [".Tiny" | ".Miny"] | "+-" term | "+-" "{" list "}" )
//! primary = symbol | "on" | "off" | "dud" | "(" sum ")" | [label] "{" sides "}"
//! symbol  = [number] [ups | power | tiny | "over" | "under" | "upon"] [star]
//! sides   = list { bars list }        the longest run of bars splits first
//! list    = [option { "," option }]
//! option  = sum | "pass" | label
//! ```
//!
//! In a formula, a term may also be `name` or `name "(" list ")"`.

mod loops;
mod names;
mod symbols;

use super::{DEEPEST, DIGEST_MARK, Expression, LONGEST, Slot};
use crate::game::{ByPlayer, ParseError, with_stack_room};

type Parsed<T> = Result<T, ParseError>;

pub fn parse_game(text: &str) -> Parsed<Expression> {
    Parser::new(text, None)?.whole()
}

/// A game that may use these names, and the functions.
pub fn parse_formula(text: &str, names: &[String]) -> Parsed<(Vec<Slot>, Expression)> {
    let mut parser = Parser::new(text, Some(names))?;
    let game = parser.whole()?;
    Ok((parser.slots, game))
}

fn plain_spelling(c: char) -> char {
    match c {
        '↑' => '^',
        '↓' | 'V' => 'v',
        '∗' | '⋆' => '*',
        '−' | '–' => '-',
        '∣' => '|',
        '⁄' => '/',
        other => other,
    }
}

/// A game as it was written, with a book's symbols in their usual spelling.
pub(crate) fn respell(text: &str) -> String {
    let plain: String = text.trim().chars().map(plain_spelling).collect();
    plain
        .replace('±', "+-")
        .replace('⇑', "^^")
        .replace('⇓', "vv")
}

fn negative(game: Expression) -> Expression {
    Expression::Negative(Box::new(game))
}

/// One term stands for itself.
fn joined(mut terms: Vec<Expression>, join: fn(Vec<Expression>) -> Expression) -> Expression {
    match terms.len() {
        1 => terms.remove(0),
        _ => join(terms),
    }
}

#[derive(Default)]
struct Labels {
    /// Those of the braces that are open, each with its number.
    open: Vec<(String, usize)>,
    count: usize,
    /// The outermost label that the present option leads back to, and where it does so.
    used: Option<(usize, usize)>,
}

/// A run of bars: where it starts and how long it is.
#[derive(Clone, Copy)]
struct Bars {
    at: usize,
    length: usize,
}

struct Parser<'a> {
    text: &'a str,
    chars: Vec<char>,
    at: usize,
    depth: usize,
    /// In a formula: the names that it may use, how many have been read, and those with its calls.
    names: Option<&'a [String]>,
    names_read: usize,
    slots: Vec<Slot>,
    labels: Labels,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, names: Option<&'a [String]>) -> Parsed<Self> {
        if text.len() > LONGEST {
            let cause = format!("the text is longer than the limit of {LONGEST} characters");
            return Err(ParseError::new(text, 0, cause));
        }
        if let Some(place) = text.find(DIGEST_MARK) {
            let cause = "this is the digest of a value that is too long to print, and nothing can be \
                         computed from it; solve its position again, or compare such values as texts";
            return Err(ParseError::new(text, text[..place].chars().count(), cause));
        }
        let chars = text.chars().map(plain_spelling).collect();
        Ok(Parser {
            text,
            chars,
            at: 0,
            depth: 0,
            names,
            names_read: 0,
            slots: Vec::new(),
            labels: Labels::default(),
        })
    }

    fn whole(&mut self) -> Parsed<Expression> {
        let game = self.sum()?;
        match self.peek() {
            None => Ok(game),
            Some('}') => self.fail("this } closes nothing"),
            Some(')') => self.fail("this ) closes nothing"),
            Some('|' | ',') => self.fail("options belong inside braces, as in {1|0}"),
            Some(_) => self.unexpected("+, - or the end of the game"),
        }
    }

    fn fail<T>(&self, cause: impl Into<String>) -> Parsed<T> {
        self.fail_at(self.at, cause)
    }

    fn fail_at<T>(&self, at: usize, cause: impl Into<String>) -> Parsed<T> {
        Err(ParseError::new(self.text, at, cause))
    }

    fn unexpected<T>(&self, wanted: &str) -> Parsed<T> {
        match self.text.chars().nth(self.at) {
            Some(found) => self.fail(format!("expected {wanted}, found {found:?}")),
            None => self.fail(format!("expected {wanted}, but the text ends")),
        }
    }

    /// The next character, spaces included.
    fn touching(&self) -> Option<char> {
        self.chars.get(self.at).copied()
    }

    /// The next character after any spaces.
    fn peek(&mut self) -> Option<char> {
        while self.touching().is_some_and(char::is_whitespace) {
            self.at += 1;
        }
        self.touching()
    }

    /// Takes `word` if it comes next, in either letter case.
    fn take(&mut self, word: &str) -> bool {
        let mut rest = self.chars[self.at..].iter();
        let is_next = |c: char| rest.next().is_some_and(|it| it.eq_ignore_ascii_case(&c));
        let matches = word.chars().all(is_next);
        if matches {
            self.at += word.chars().count();
        }
        matches
    }

    fn at_switch(&mut self) -> bool {
        self.peek() == Some('±') || self.chars[self.at..].starts_with(&['+', '-'])
    }

    fn nested<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == DEEPEST {
            let cause = format!("the nesting is deeper than the limit of {DEEPEST} levels");
            return self.fail(cause);
        }
        self.depth += 1;
        let result = with_stack_room(|| inside(self));
        self.depth -= 1;
        result
    }

    fn sum(&mut self) -> Parsed<Expression> {
        let mut terms = vec![self.sided()?];
        loop {
            if self.at_switch() || self.take("+") {
                terms.push(self.sided()?);
            } else if self.take("-") {
                terms.push(negative(self.sided()?));
            } else {
                return Ok(joined(terms, Expression::Sum));
            }
        }
    }

    fn sided(&mut self) -> Parsed<Expression> {
        let onside = self.ordinal()?;
        Ok(match self.take("&") {
            true => Expression::Sided(Box::new([onside, self.ordinal()?])),
            false => onside,
        })
    }

    fn ordinal(&mut self) -> Parsed<Expression> {
        let mut terms = vec![self.term()?];
        while self.peek() == Some(':') {
            self.at += 1;
            terms.push(self.term()?);
        }
        Ok(joined(terms, Expression::Ordinal))
    }

    fn term(&mut self) -> Parsed<Expression> {
        if self.at_switch() {
            self.at += if self.touching() == Some('±') { 1 } else { 2 };
            return Ok(Expression::Switch(match self.peek() {
                Some('{') => self.braces(true)?,
                Some('(') => vec![self.term()?],
                _ => vec![self.nested(Self::term)?],
            }));
        }
        if self.take("+") {
            return self.nested(Self::term);
        }
        if self.take("-") {
            // The sign belongs to the number alone: -1^ is −1 + ↑.
            let starts_number = |c: char| c.is_ascii_digit() || vulgar_fraction(c).is_some();
            if self.peek().is_some_and(starts_number) {
                return self.symbol(true);
            }
            return self.nested(Self::term).map(negative);
        }
        let game = self.primary()?;
        let is_miny = self.take(".Miny");
        if !is_miny && !self.take(".Tiny") {
            return Ok(game);
        }
        let tiny = Expression::Tiny(Box::new(game));
        Ok(if is_miny { negative(tiny) } else { tiny })
    }

    fn primary(&mut self) -> Parsed<Expression> {
        match self.touching() {
            Some('{') => Ok(self.braces(false)?.remove(0)),
            Some('(') => self.parenthesised(),
            Some(first) if first.is_ascii_alphabetic() => match self.loopy_word()? {
                Some(game) => Ok(game),
                None => self.named()?.map_or_else(|| self.symbol(false), Ok),
            },
            _ => self.symbol(false),
        }
    }

    fn parenthesised(&mut self) -> Parsed<Expression> {
        let opening = self.at;
        self.at += 1;
        let inside = self.nested(Self::sum)?;
        self.close(opening, ')', "+, - or )")?;
        Ok(inside)
    }

    fn close(&mut self, opening: usize, closing: char, wanted: &str) -> Parsed<()> {
        match self.peek() {
            Some(found) if found == closing => self.at += 1,
            Some(_) => return self.unexpected(wanted),
            None => {
                let cause = format!("this {} is never closed", self.chars[opening]);
                return self.fail_at(opening, cause);
            }
        }
        Ok(())
    }

    /// One game; or, after `±`, a list of options if there is no bar.
    fn braces(&mut self, list_allowed: bool) -> Parsed<Vec<Expression>> {
        let opening = self.at;
        self.at += 1;
        self.nested(|parser| {
            let mut lists = vec![parser.list()?];
            let mut bars = Vec::new();
            while parser.peek() == Some('|') {
                let at = parser.at;
                while parser.take("|") {}
                let length = parser.at - at;
                bars.push(Bars { at, length });
                lists.push(parser.list()?);
            }
            parser.close(opening, '}', "a comma, a bar or }")?;
            if bars.is_empty() && !list_allowed {
                let cause = "a game needs a bar between Left's and Right's options, as in {1|0}";
                return parser.fail_at(parser.at - 1, cause);
            }
            if bars.is_empty() && lists[0].iter().any(|it| matches!(it, Expression::Pass)) {
                return parser.fail_at(
                    opening,
                    "a game with a pass needs both its sides written out",
                );
            }
            parser.split(&mut lists, &bars)
        })
    }

    fn list(&mut self) -> Parsed<Vec<Expression>> {
        if matches!(self.peek(), Some('|' | '}') | None) {
            return Ok(Vec::new());
        }
        let mut options = vec![self.option()?];
        while self.peek() == Some(',') {
            self.at += 1;
            options.push(self.option()?);
        }
        Ok(options)
    }

    /// Groups lists around their longest run of bars.
    fn split(&mut self, lists: &mut [Vec<Expression>], bars: &[Bars]) -> Parsed<Vec<Expression>> {
        let Some(longest) = bars.iter().map(|run| run.length).max() else {
            return Ok(std::mem::take(&mut lists[0]));
        };
        let mut ties = (0..bars.len()).filter(|&i| bars[i].length == longest);
        let middle = ties.next().unwrap_or(0);
        if let Some(second) = ties.next() {
            return self.fail_at(
                bars[second].at,
                "two runs of bars are equally long, so the grouping is ambiguous; write {3||2|1} or {3|2||1}",
            );
        }
        let (left, right) = lists.split_at_mut(middle + 1);
        let mut side = |lists: &mut [Vec<Expression>], bars: &[Bars]| match bars {
            [] => self.split(lists, bars),
            _ => self.nested(|parser| parser.split(lists, bars)),
        };
        let left = side(left, &bars[..middle])?;
        let right = side(right, &bars[middle + 1..])?;
        Ok(vec![Expression::Braces(ByPlayer([left, right]))])
    }
}

fn vulgar_fraction(c: char) -> Option<(i128, i128)> {
    match c {
        '½' => Some((1, 2)),
        '¼' => Some((1, 4)),
        '¾' => Some((3, 4)),
        '⅛' => Some((1, 8)),
        '⅜' => Some((3, 8)),
        '⅝' => Some((5, 8)),
        '⅞' => Some((7, 8)),
        _ => None,
    }
}
