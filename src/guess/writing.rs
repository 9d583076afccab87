//! Writing sums with rational coefficients, in the notation of expressions.

use crate::game::Dyadic;

/// In lowest terms, with a positive denominator.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fraction {
    pub numerator: i128,
    pub denominator: i128,
}

impl Fraction {
    pub fn whole(numerator: i128) -> Fraction {
        Fraction {
            numerator,
            denominator: 1,
        }
    }

    pub fn of(number: Dyadic) -> Fraction {
        let (numerator, places) = number.fraction();
        Fraction {
            numerator,
            denominator: 1 << places,
        }
    }

    /// The least common denominator, and each fraction times that. `None` on overflow.
    pub fn cleared(fractions: &[Fraction]) -> Option<(i128, Vec<i128>)> {
        let mut common = 1i128;
        for fraction in fractions {
            let (mut divisor, mut rest) = (common, fraction.denominator);
            while rest != 0 {
                (divisor, rest) = (rest, divisor % rest);
            }
            common = common.checked_mul(fraction.denominator / divisor)?;
        }
        let scaled = |it: &Fraction| it.numerator.checked_mul(common / it.denominator);
        Some((common, fractions.iter().map(scaled).collect::<Option<_>>()?))
    }
}

/// Each term has a coefficient, which must be dyadic. The constant term has no text.
pub fn written_sum(terms: impl IntoIterator<Item = (Fraction, String)>) -> String {
    let mut signed = Vec::new();
    for (
        Fraction {
            numerator,
            denominator,
        },
        term,
    ) in terms
    {
        let size = match denominator {
            1 => numerator.abs().to_string(),
            _ => format!("{}/{denominator}", numerator.abs()),
        };
        let text = match (size.as_str(), term.as_str()) {
            ("0", _) => continue,
            (_, "") => size,
            ("1", _) => term,
            _ => format!("times({size}, {term})"),
        };
        signed.push((numerator < 0, text));
    }
    // "3 - b" reads better than "-b + 3".
    if let Some(positive) = signed.iter().position(|(is_negative, _)| !is_negative) {
        signed[..=positive].rotate_right(1);
    }
    joined(signed)
}

/// Each term comes after whether it is subtracted.
pub fn joined(terms: impl IntoIterator<Item = (bool, String)>) -> String {
    let mut sum = String::new();
    for (is_negative, term) in terms {
        sum += match (sum.is_empty(), is_negative) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        sum += &term;
    }
    if sum.is_empty() { "0".to_owned() } else { sum }
}
