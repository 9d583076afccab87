//! Numbers, ups, stars and the other symbols for a game.

use super::{Parsed, Parser, negative, vulgar_fraction};
use crate::game::loopy::NamedStopper;
use crate::game::notation::{DEEPEST, Expression};
use crate::game::value::Atom;
use crate::game::{Dyadic, Error};

/// The largest count of ups or size of nimber that may be written.
const LARGEST_COUNT: i128 = 1_000_000_000;

impl Parser<'_> {
    pub(super) fn symbol(&mut self, minus: bool) -> Parsed<Expression> {
        let start = self.at;
        let number = self.number()?;
        let mut atom = Atom::number(if minus { -number } else { number });
        let mut extra = self.tiny()?;
        if extra.is_none() {
            extra = self.power()?;
        }
        if extra.is_none() {
            extra = self.loopy_infinitesimal();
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

    fn loopy_infinitesimal(&mut self) -> Option<Expression> {
        if self.take("over") {
            Some(Expression::Named(NamedStopper::Over))
        } else if self.take("under") {
            Some(negative(Expression::Named(NamedStopper::Over)))
        } else {
            self.take("upon")
                .then_some(Expression::Named(NamedStopper::Upon))
        }
    }

    fn power(&mut self) -> Parsed<Option<Expression>> {
        let &[arrow @ ('^' | 'v'), opening @ ('<' | '['), ..] = &self.chars[self.at..] else {
            return Ok(None);
        };
        self.at += 2;
        let start = self.at;
        let summed = opening == '[';
        let power = if self.take("on") {
            Expression::Named(if summed {
                NamedStopper::Upon
            } else {
                NamedStopper::UpToTheOn
            })
        } else if let Some(n) = self.count()?.filter(|n| (1..=DEEPEST as i32).contains(n)) {
            let n = n as u32;
            Expression::UpPower { n, summed }
        } else {
            let cause = format!("a power of up must be from 1 to {DEEPEST}, or on");
            return self.fail_at(start, cause);
        };
        let closing = if summed { ']' } else { '>' };
        self.close(start - 1, closing, "the closing bracket")?;
        Ok(Some(if arrow == 'v' { negative(power) } else { power }))
    }

    fn ups(&mut self) -> Parsed<i32> {
        let mut ups: i32 = 0;
        loop {
            ups += match self.touching() {
                Some('^') if ups >= 0 => 1,
                Some('⇑') if ups >= 0 => 2,
                Some('v') if ups <= 0 => -1,
                Some('⇓') if ups <= 0 => -2,
                _ => break,
            };
            self.at += 1;
        }
        if ups.abs() == 1 {
            ups *= self.count()?.unwrap_or(1);
        }
        Ok(ups)
    }

    fn count(&mut self) -> Parsed<Option<i32>> {
        let start = self.at;
        match self.digits()? {
            Some(count) if count > LARGEST_COUNT => self.fail_at(
                start,
                format!("this count is above the limit of {LARGEST_COUNT}"),
            ),
            count => Ok(count.map(|count| count as i32)),
        }
    }

    fn digits(&mut self) -> Parsed<Option<i128>> {
        let start = self.at;
        let mut number = 0i128;
        while let Some(digit) = self.touching().and_then(|c| c.to_digit(10)) {
            let tens = number.checked_mul(10);
            match tens.and_then(|tens| tens.checked_add(digit.into())) {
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
        let mut numerator = Some(whole.unwrap_or(0));
        let mut denominator = Some(1);
        let mut blame = start;
        let mut add_fraction = |top: i128, bottom: Option<i128>| {
            numerator = numerator
                .zip(bottom)
                .and_then(|(whole, bottom)| whole.checked_mul(bottom)?.checked_add(top));
            denominator = bottom;
        };
        if let Some((top, bottom)) = self.touching().and_then(vulgar_fraction) {
            self.at += 1;
            add_fraction(top, Some(bottom));
        } else if whole.is_some() && self.take(".") {
            let first = self.at;
            let Some(top) = self.digits()? else {
                return self.unexpected("a digit");
            };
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
            let cause = "the denominator must be a power of two: no other fraction is a short game";
            return self.fail_at(blame, cause);
        }
        Dyadic::wide(numerator / (denominator >> exponent), exponent)
            .or_else(|error| self.fail_at(start, error.to_string()))
    }
}
