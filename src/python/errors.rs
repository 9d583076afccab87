//! Errors and warnings, as Python has them.

use std::ffi::CString;

use pyo3::exceptions::PyUserWarning;
use pyo3::import_exception;
use pyo3::prelude::*;

use super::budget::get_budget;
use crate::game::{Error, engine_error, larger_budget};
use crate::scripts::ScriptLimit;
use crate::store;

import_exception!(cgt_census.errors, DataError);
import_exception!(cgt_census.errors, InputError);
import_exception!(cgt_census.errors, LimitError);

/// The flags that messages name, each with what takes its place in Python.
const FLAGS: [(&str, &str); 7] = [
    ("--outcome-only", "outcome_only"),
    ("--loopy", "loopy"),
    ("--misere", "misere"),
    ("--facts", "facts"),
    ("--without", "without"),
    ("--variant", "variant"),
    ("--budget", "budget"),
];

fn reworded(message: String) -> String {
    let replace = |message: String, (flag, name): (&str, &str)| message.replace(flag, name);
    FLAGS.into_iter().fold(message, replace)
}

pub fn exception(error: anyhow::Error) -> PyErr {
    // What a module or a function has raised stays as it is.
    let error = match error.downcast::<PyErr>() {
        Ok(raised) => return raised,
        Err(other) => other,
    };
    let message = reworded(format!("{error:#}"));
    match engine_error(&error) {
        _ if error.is::<ScriptLimit>() => LimitError::new_err(message),
        _ if error.is::<store::DataError>() => DataError::new_err(message),
        Some(Error::Loop) => InputError::new_err(format!(
            "{message}; for its outcome with draws, and its sides, use solve(…, loopy=True)"
        )),
        None
        | Some(
            Error::CooledTooFar
            | Error::OutsideUniverse
            | Error::NotShort
            | Error::NotAStopper
            | Error::SidesOutOfOrder,
        ) => InputError::new_err(message),
        Some(Error::OverBudget) => {
            let steps = larger_budget(get_budget());
            let advice = format!("try ten times as many, with cgt_census.set_budget({steps})");
            LimitError::new_err(format!("{message}; {advice}"))
        }
        Some(_) => LimitError::new_err(message),
    }
}

pub fn warn(py: Python<'_>, messages: Vec<String>) -> PyResult<()> {
    // Level 1 is the package's own function.
    const USERS_LEVEL: i32 = 2;
    for message in messages {
        let message = CString::new(reworded(message))?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, USERS_LEVEL)?;
    }
    Ok(())
}
