//! Numbers as text, and text as numbers.

use super::Kind;
use super::rounding::{divide_rounding, power_of_ten};

pub fn exact_text(exact: i128, kind: Kind) -> String {
    let scale = kind.scale() as usize;
    if scale == 0 {
        return exact.to_string();
    }
    let least_digits = scale + usize::from(kind.whole_digits() > 0);
    let digits = format!("{:0least_digits$}", exact.unsigned_abs());
    let (whole, fraction) = digits.split_at(digits.len() - scale);
    format!("{}{whole}.{fraction}", if exact < 0 { "-" } else { "" })
}

/// The fewest digits that read back exactly, as in `0.25`, `3.0` and `1e+16`.
pub fn real_text(real: f64, kind: Kind) -> String {
    if real.is_nan() {
        let sign = if real.is_sign_negative() { "-" } else { "" };
        return format!("{sign}nan");
    }
    let shortest = match kind {
        Kind::Float => format!("{:?}", real as f32),
        _ => format!("{real:?}"),
    };
    match shortest.split_once('e') {
        Some((digits, exponent)) => match exponent.strip_prefix('-') {
            Some(size) => format!("{digits}e-{size:0>2}"),
            None => format!("{digits}e+{exponent:0>2}"),
        },
        None => shortest,
    }
}

/// The text without spaces around it or `_` between digits; `None` if it has a `_` elsewhere.
fn plain_digits(text: &str) -> Option<String> {
    let groups: Vec<&str> = text.trim_ascii().split('_').collect();
    let is_digit = |c: char| c.is_ascii_digit();
    groups
        .windows(2)
        .all(|pair| pair[0].ends_with(is_digit) && pair[1].starts_with(is_digit))
        .then(|| groups.concat())
}

/// As in DuckDB, a leading `+` is passed over, even before a `-`.
pub fn read_real(text: &str, kind: Kind) -> Option<f64> {
    let text = plain_digits(text)?;
    let start = if text.starts_with("+-") { 1 } else { 0 };
    let text = &text[start..];
    match kind {
        Kind::Float => text.parse::<f32>().ok().map(f64::from),
        _ => text.parse().ok(),
    }
}

/// A number such as `-2.5` or `1e3`, times 10 to the power `scale`, with a half rounded away from
/// 0.
pub fn read_exact(text: &str, scale: u32) -> Option<i128> {
    let text = plain_digits(text)?;
    let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    if !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
    let shift = i64::from(exponent.parse::<i32>().ok()?) + i64::from(scale) - fraction.len() as i64;
    let power = power_of_ten(u32::try_from(shift.unsigned_abs()).ok()?);
    if shift >= 0 {
        digits.checked_mul(power?)
    } else {
        Some(power.map_or(0, |power| divide_rounding(digits, power)))
    }
}

/// As [`read_exact`], and also `0x1F` and `0b11`.
pub fn read_integer(text: &str) -> Option<i128> {
    let radix = match text.as_bytes() {
        [b'0', b'x' | b'X', digit, ..] if digit.is_ascii_hexdigit() => 16,
        [b'0', b'b' | b'B', b'0' | b'1', ..] => 2,
        _ => return read_exact(text, 0),
    };
    i128::from_str_radix(&text[2..], radix).ok()
}

pub fn read_bool(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "t" | "yes" | "y" | "1" => Some(true),
        "false" | "f" | "no" | "n" | "0" => Some(false),
        _ => None,
    }
}
