//! Powers of ten, and rounding as DuckDB does it.

use super::Kind;

pub fn power_of_ten(exponent: u32) -> Option<i128> {
    10i128.checked_pow(exponent)
}

pub fn real_power_of_ten(exponent: u32) -> f64 {
    power_of_ten(exponent).map_or_else(|| 10f64.powf(exponent.into()), |power| power as f64)
}

/// The nearest integer to a quotient by a positive number, with a half going away from 0.
pub fn divide_rounding(dividend: i128, divisor: i128) -> i128 {
    let rest = (dividend % divisor).abs();
    let sign = dividend.signum();
    dividend / divisor + if rest >= divisor - rest { sign } else { 0 }
}

/// A float is held as the double that equals it.
pub fn narrowed(real: f64, kind: Kind) -> f64 {
    match kind {
        Kind::Float => f64::from(real as f32),
        _ => real,
    }
}
