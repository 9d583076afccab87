//! Sums and products of whole numbers and parameters, such as `2a - 1`.

use super::scanner::Scanner;
use crate::game::ParseError;

#[derive(Clone)]
pub enum Arithmetic {
    Number(i64),
    /// By its place.
    Parameter(usize),
    Sum(Vec<Arithmetic>),
    Product(Vec<Arithmetic>),
}

impl Arithmetic {
    pub fn read(text: &str, names: &[String]) -> Result<Arithmetic, ParseError> {
        let mut scanner = Scanner::new(text, names)?;
        let sum = Arithmetic::sum(&mut scanner)?;
        match scanner.peek() {
            None => Ok(sum),
            Some(_) => Err(scanner.error("expected +, - or *")),
        }
    }

    fn sum(scanner: &mut Scanner<'_>) -> Result<Arithmetic, ParseError> {
        let mut terms = Vec::new();
        loop {
            let sign = scanner.take_if(|next| matches!(next, '+' | '-'));
            if sign.is_none() && !terms.is_empty() {
                return Ok(Arithmetic::Sum(terms));
            }
            let sign = Arithmetic::Number(if sign == Some('-') { -1 } else { 1 });
            let mut factors = vec![sign, Arithmetic::factor(scanner)?];
            while scanner.takes('*') || factors.last().is_some_and(|it| it.multiplies(scanner)) {
                factors.push(Arithmetic::factor(scanner)?);
            }
            terms.push(Arithmetic::Product(factors));
        }
    }

    /// Whether this is a number with a name or a bracket right after it, as in `2n`.
    fn multiplies(&self, scanner: &mut Scanner<'_>) -> bool {
        let starts_a_factor = |next: char| next.is_ascii_alphabetic() || next == '(';
        matches!(self, Arithmetic::Number(_)) && scanner.peek().is_some_and(starts_a_factor)
    }

    /// A number, a parameter, or anything in brackets.
    pub(super) fn factor(scanner: &mut Scanner<'_>) -> Result<Arithmetic, ParseError> {
        for (open, close) in [('(', ')'), ('{', '}')] {
            if scanner.takes(open) {
                let inner = Arithmetic::sum(scanner)?;
                return match scanner.takes(close) {
                    true => Ok(inner),
                    false => Err(scanner.error(format!("expected +, -, * or {close}"))),
                };
            }
        }
        if let Some(number) = scanner.number()? {
            return Ok(Arithmetic::Number(number));
        }
        let parameter = scanner.parameter().map(Arithmetic::Parameter);
        parameter.ok_or_else(|| scanner.expected_a_number())
    }

    /// `None` on overflow.
    pub fn value(&self, parameters: &[i64]) -> Option<i64> {
        match self {
            Arithmetic::Number(number) => Some(*number),
            Arithmetic::Parameter(place) => Some(parameters[*place]),
            Arithmetic::Sum(terms) => terms
                .iter()
                .try_fold(0i64, |sum, term| sum.checked_add(term.value(parameters)?)),
            Arithmetic::Product(factors) => factors.iter().try_fold(1i64, |product, factor| {
                product.checked_mul(factor.value(parameters)?)
            }),
        }
    }

    pub(super) fn uses(&self, parameter: usize) -> bool {
        match self {
            Arithmetic::Number(_) => false,
            Arithmetic::Parameter(place) => *place == parameter,
            Arithmetic::Sum(parts) | Arithmetic::Product(parts) => {
                parts.iter().any(|part| part.uses(parameter))
            }
        }
    }
}
