//! The grammar of games. Errors point at a character.
//!
//! ```text
//! sum     = ordinal { ("+" | "-") ordinal | switch-term }
//! ordinal = term { ":" term }
//! term    = { "+" | "-" } ( symbol | "(" sum ")" | "{" sides "}" | "+-" term | "+-" "{" list "}" )
//! symbol  = [number] [ups | power | tiny] [star]
//! sides   = list { bars list }        the longest run of bars splits first
//! ```

use super::{DEEPEST, Expression, LONGEST};
use crate::game::value::Atom;
use crate::game::{ByPlayer, Dyadic, Error, ParseError, deeper};

type Parsed<T> = Result<T, ParseError>;

/// The largest count of ups or size of nimber that may be written.
const LARGEST_COUNT: i128 = 1_000_000_000;

pub(crate) fn parse(text: &str) -> Parsed<Expression> {
    if text.len() > LONGEST {
        return Err(ParseError::new(text, 0, format!("the text is longer than the limit of {LONGEST} characters")));
    }
    let mut parser = Parser { text, chars: text.chars().map(plain_spelling).collect(), at: 0, depth: 0 };
    let game = parser.sum()?;
    match parser.peek() {
        None => Ok(game),
        Some('}') => parser.fail("this } closes nothing"),
        Some(')') => parser.fail("this ) closes nothing"),
        Some('|' | ',') => parser.fail("options belong inside braces, as in {1|0}"),
        Some(_) => parser.unexpected("+, - or the end of the game"),
    }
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
    plain.replace('±', "+-").replace('⇑', "^^").replace('⇓', "vv")
}

fn negative(game: Expression) -> Expression {
    Expression::Negative(Box::new(game))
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
}

impl Parser<'_> {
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
        let matches = word
            .chars()
            .enumerate()
            .all(|(i, c)| self.chars.get(self.at + i).is_some_and(|d| d.eq_ignore_ascii_case(&c)));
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
            return self.fail(format!("the nesting is deeper than the limit of {DEEPEST} levels"));
        }
        self.depth += 1;
        let result = deeper(|| inside(self));
        self.depth -= 1;
        result
    }

    fn sum(&mut self) -> Parsed<Expression> {
        let mut terms = vec![self.ordinal()?];
        loop {
            if self.at_switch() || self.take("+") {
                terms.push(self.ordinal()?);
            } else if self.take("-") {
                terms.push(negative(self.ordinal()?));
            } else {
                return Ok(if terms.len() == 1 { terms.remove(0) } else { Expression::Sum(terms) });
            }
        }
    }

    fn ordinal(&mut self) -> Parsed<Expression> {
        let mut terms = vec![self.term()?];
        while self.peek() == Some(':') {
            self.at += 1;
            terms.push(self.term()?);
        }
        Ok(if terms.len() == 1 { terms.remove(0) } else { Expression::Ordinal(terms) })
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
            let number_follows = self.peek().is_some_and(|c| c.is_ascii_digit() || vulgar_fraction(c).is_some());
            return if number_follows { self.symbol(true) } else { self.nested(Self::term).map(negative) };
        }
        match self.touching() {
            Some('{') => Ok(self.braces(false)?.remove(0)),
            Some('(') => self.parenthesised(),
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
            None => return self.fail_at(opening, format!("this {} is never closed", self.chars[opening])),
        }
        Ok(())
    }

    /// One game; or, after `±`, a list of options if there is no bar.
    fn braces(&mut self, list_allowed: bool) -> Parsed<Vec<Expression>> {
        let opening = self.at;
        self.at += 1;
        self.nested(|parser| {
            let (mut lists, mut bars) = (vec![parser.list()?], Vec::new());
            while parser.peek() == Some('|') {
                let at = parser.at;
                while parser.take("|") {}
                bars.push(Bars { at, length: parser.at - at });
                lists.push(parser.list()?);
            }
            parser.close(opening, '}', "a comma, a bar or }")?;
            if bars.is_empty() && !list_allowed {
                return parser
                    .fail_at(parser.at - 1, "a game needs a bar between Left's and Right's options, as in {1|0}");
            }
            parser.split(&mut lists, &bars)
        })
    }

    fn list(&mut self) -> Parsed<Vec<Expression>> {
        if matches!(self.peek(), Some('|' | '}') | None) {
            return Ok(Vec::new());
        }
        let mut options = vec![self.sum()?];
        while self.take(",") {
            options.push(self.sum()?);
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
        Ok(vec![Expression::Braces(ByPlayer([side(left, &bars[..middle])?, side(right, &bars[middle + 1..])?]))])
    }

    fn symbol(&mut self, minus: bool) -> Parsed<Expression> {
        let start = self.at;
        let number = self.number()?;
        let mut atom = Atom::number(if minus { -number } else { number });
        let mut extra = self.tiny()?;
        if extra.is_none() {
            extra = self.power()?;
        }
        if extra.is_none() {
            atom.ups = self.ups()?;
        }
        if self.take("*") {
            atom.star = self.count()?.unwrap_or(1) as u32;
        }
        if self.at == start {
            return self.unexpected("a game, such as 1/2, ^, *2 or {1|0}");
        }
        Ok(match extra {
            Some(extra) => Expression::Symbol(vec![Expression::Atom(atom), extra]),
            None => Expression::Atom(atom),
        })
    }

    fn tiny(&mut self) -> Parsed<Option<Expression>> {
        let miny = self.take("Miny");
        if !miny && !self.take("Tiny") {
            return Ok(None);
        }
        if self.peek() != Some('(') {
            return self.unexpected("(");
        }
        let tiny = Expression::Tiny(Box::new(self.parenthesised()?));
        Ok(Some(if miny { negative(tiny) } else { tiny }))
    }

    fn power(&mut self) -> Parsed<Option<Expression>> {
        let &[arrow @ ('^' | 'v'), opening @ ('<' | '['), ..] = &self.chars[self.at..] else { return Ok(None) };
        self.at += 2;
        let start = self.at;
        let Some(n) = self.count()?.filter(|n| (1..=DEEPEST as i32).contains(n)) else {
            return self.fail_at(start, format!("a power of up must be from 1 to {DEEPEST}"));
        };
        let summed = opening == '[';
        self.close(start - 1, if summed { ']' } else { '>' }, "the closing bracket")?;
        let power = Expression::UpPower { n: n as u32, summed };
        Ok(Some(if arrow == 'v' { negative(power) } else { power }))
    }

    fn ups(&mut self) -> Parsed<i32> {
        let weight =
            |c: char| [('^', 1), ('⇑', 2), ('v', -1), ('⇓', -2)].iter().find(|arrow| arrow.0 == c).map(|arrow| arrow.1);
        let mut ups: i32 = 0;
        while let Some(more) = self.touching().and_then(weight).filter(|more: &i32| more.signum() != -ups.signum()) {
            ups += more;
            self.at += 1;
        }
        Ok(if ups.abs() == 1 { ups * self.count()?.unwrap_or(1) } else { ups })
    }

    fn count(&mut self) -> Parsed<Option<i32>> {
        let start = self.at;
        match self.digits()? {
            Some(count) if count > LARGEST_COUNT => {
                self.fail_at(start, format!("this count is above the limit of {LARGEST_COUNT}"))
            }
            count => Ok(count.map(|count| count as i32)),
        }
    }

    fn digits(&mut self) -> Parsed<Option<i128>> {
        let (start, mut number) = (self.at, 0i128);
        while let Some(digit) = self.touching().and_then(|c| c.to_digit(10)) {
            match number.checked_mul(10).and_then(|tens| tens.checked_add(digit.into())) {
                Some(longer) => number = longer,
                None => return self.fail_at(start, Error::Overflow.to_string()),
            }
            self.at += 1;
        }
        Ok((self.at > start).then_some(number))
    }

    /// An integer, fraction or decimal; 0 if there is none.
    fn number(&mut self) -> Parsed<Dyadic> {
        let start = self.at;
        let whole = self.digits()?;
        let (mut numerator, mut denominator, mut blame) = (Some(whole.unwrap_or(0)), Some(1), start);
        let mut add_fraction = |top: i128, bottom: Option<i128>| {
            numerator = numerator.zip(bottom).and_then(|(whole, bottom)| whole.checked_mul(bottom)?.checked_add(top));
            denominator = bottom;
        };
        if let Some((top, bottom)) = self.touching().and_then(vulgar_fraction) {
            self.at += 1;
            add_fraction(top, Some(bottom));
        } else if whole.is_some() && self.take(".") {
            let first = self.at;
            let Some(top) = self.digits()? else { return self.unexpected("a digit") };
            add_fraction(top, 10i128.checked_pow((self.at - first) as u32));
        } else if whole.is_some() && self.take("/") {
            blame = self.at;
            denominator = self.digits()?;
            if denominator.is_none() {
                return self.unexpected("a denominator");
            }
        }
        let Some((numerator, denominator)) = numerator.zip(denominator) else {
            return self.fail_at(start, Error::Overflow.to_string());
        };
        let exponent = denominator.trailing_zeros();
        if denominator == 0 || numerator % (denominator >> exponent) != 0 {
            return self.fail_at(blame, "the denominator must be a power of two: no other fraction is a short game");
        }
        Dyadic::wide(numerator / (denominator >> exponent), exponent)
            .or_else(|error| self.fail_at(start, error.to_string()))
    }
}

fn vulgar_fraction(c: char) -> Option<(i128, i128)> {
    let fractions = [('½', 1, 2), ('¼', 1, 4), ('¾', 3, 4), ('⅛', 1, 8), ('⅜', 3, 8), ('⅝', 5, 8), ('⅞', 7, 8)];
    fractions.iter().find(|fraction| fraction.0 == c).map(|&(_, top, bottom)| (top, bottom))
}
