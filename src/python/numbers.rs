//! Between Python's numbers and dyadic ones.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyFloat, PyInt, PyType};

use super::errors::{InputError, exception};
use crate::game::{Dyadic, Error};

/// Every float is dyadic, even 0.1. One that has been rounded has far more significant bits than
/// this, and is not exactly the decimal that it prints as.
const BITS_OF_A_SHORT_FLOAT: u32 = 20;

fn fraction_type(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static FRACTION: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    FRACTION.import(py, "fractions", "Fraction")
}

pub fn is_number(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    static NUMBER: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    Ok(object.is_instance_of::<PyInt>()
        || object.is_instance(NUMBER.import(object.py(), "numbers", "Number")?)?)
}

pub fn fraction(py: Python<'_>, number: Dyadic) -> PyResult<Bound<'_, PyAny>> {
    let (numerator, exponent) = number.fraction();
    fraction_type(py)?.call1((numerator, 1u128 << exponent))
}

fn is_short(float: f64) -> bool {
    let unused_bits = f64::MANTISSA_DIGITS - BITS_OF_A_SHORT_FLOAT;
    float.is_finite() && float.to_bits().trailing_zeros() >= unused_bits
}

/// A float that may have been rounded is refused.
pub fn dyadic(number: &Bound<'_, PyAny>) -> PyResult<Dyadic> {
    let overflow = |_| exception(Error::Overflow.into());
    let exactly = |numerator, exponent| {
        Dyadic::wide(numerator, exponent).map_err(|error| exception(error.into()))
    };
    if number.is_instance_of::<PyInt>() {
        return exactly(number.extract().map_err(overflow)?, 0);
    }
    let printed = number.str()?;
    let refusal = |cause: &str| InputError::new_err(format!("{printed} is not a game: {cause}"));
    if let Ok(float) = number.cast::<PyFloat>()
        && is_short(float.value())
    {
        return Dyadic::from_f64(float.value()).map_err(|error| exception(error.into()));
    }
    let as_printed = fraction_type(number.py())?
        .call1((&printed,))
        .map_err(|_| refusal("it is not a rational number"))?;
    if !as_printed.eq(number)? {
        return Err(refusal(
            "it may have been rounded; give it exactly, as a Fraction or a text such as '3/8'",
        ));
    }
    let part = |name: &str| as_printed.getattr(name);
    let numerator: i128 = part("numerator")?.extract().map_err(overflow)?;
    let denominator: u128 = part("denominator")?.extract().map_err(overflow)?;
    if !denominator.is_power_of_two() {
        return Err(refusal("its denominator is not a power of two"));
    }
    exactly(numerator, denominator.trailing_zeros())
}
