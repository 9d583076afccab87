//! The facts of a value, as Python objects.

use anyhow::{Context, Error, Result};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::game::Game;
use super::numbers::fraction;
use super::work::with_games;
use crate::facts::{Fact, Found};
use crate::game::{Calculator, Dyadic, Value};
use crate::solve::Play;

/// A [`Found`] that can leave its thread.
enum Answer {
    Nothing,
    Flag(bool),
    Integer(i64),
    Number(Dyadic),
    Game(Game),
    Text(String),
}

impl Answer {
    fn find(calculator: &mut Calculator, name: &str, value: Value) -> Result<Answer> {
        let fact = Fact::named(name, Play::LastMove).map_err(Error::msg)?;
        let found = fact.find(calculator, &value.into());
        let found = found.with_context(|| name.to_owned())?;
        let engine = &mut calculator.engine;
        Ok(match found {
            Found::Nothing => Answer::Nothing,
            Found::Flag(flag) => Answer::Flag(flag),
            Found::Integer(integer) => Answer::Integer(integer),
            Found::Word(word) => Answer::Text(word.to_owned()),
            Found::Text(text) => Answer::Text(text.to_string()),
            Found::Number(number) => Answer::Number(number),
            Found::Game(game) => Answer::Game(Game::new(engine, game)),
        })
    }

    fn into_object(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        match self {
            Answer::Nothing => Ok(py.None().into_bound(py)),
            Answer::Flag(flag) => flag.into_bound_py_any(py),
            Answer::Integer(integer) => integer.into_bound_py_any(py),
            Answer::Number(number) => fraction(py, number),
            Answer::Game(game) => game.into_bound_py_any(py),
            Answer::Text(text) => text.into_bound_py_any(py),
        }
    }
}

#[pyfunction]
pub fn fact<'py>(py: Python<'py>, game: &Game, name: String) -> PyResult<Bound<'py, PyAny>> {
    let value = game.value;
    with_games(py, move |calculator| Answer::find(calculator, &name, value))?.into_object(py)
}

/// The name and meaning of each fact that follows from a value.
#[pyfunction]
pub fn facts_of_values() -> Vec<(&'static str, &'static str)> {
    let facts = Fact::all().iter().filter(|fact| fact.follows_from_value());
    let fields = facts.map(|fact| &fact.field);
    Vec::from_iter(fields.map(|field| (&*field.name, &*field.meaning)))
}
