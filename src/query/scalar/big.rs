//! Whole numbers of any size. Polars holds one as a text that sorts as the number does.

use num_bigint::{BigInt, Sign};

use super::Datum;

/// The digits that give the number of digits.
const LENGTH_DIGITS: usize = 9;

fn complement(digits: &str) -> String {
    digits
        .bytes()
        .map(|digit| char::from(b'0' + b'9' - digit))
        .collect()
}

pub fn held(number: &BigInt) -> Datum<'static> {
    let digits = number.magnitude().to_string();
    let text = format!("{:0LENGTH_DIGITS$}{digits}", digits.len());
    Datum::Text(match number.sign() {
        Sign::Minus => format!("-{}", complement(&text)).into(),
        _ => text.into(),
    })
}

pub fn number(held: &str) -> BigInt {
    let digits = match held.strip_prefix('-') {
        Some(rest) => format!("-{}", complement(&rest[LENGTH_DIGITS..])),
        None => held[LENGTH_DIGITS..].to_owned(),
    };
    digits.parse().expect("a number is held as its digits")
}
