//! The facts of a value, as Python objects.

use anyhow::{Context, Error, Result};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::game::PyGame;
use super::numbers::fraction;
use super::work::with_games;
use crate::facts::{Fact, Found};
use crate::game::loopy::LoopyValue;
use crate::game::{Calculator, Dyadic};
use crate::solve::Play;

/// A [`Found`] that can leave its thread.
enum SentFact {
    Nothing,
    Flag(bool),
    Integer(i64),
    Number(Dyadic),
    Game(PyGame),
    Text(String),
}

impl SentFact {
    fn find(calculator: &mut Calculator, name: &str, value: LoopyValue) -> Result<SentFact> {
        let fact = Fact::named(name, Play::LastMove).map_err(Error::msg)?;
        let found = fact.find_of_value(calculator, value);
        let found = found.with_context(|| name.to_owned())?;
        let engine = &mut calculator.engine;
        Ok(match found {
            Found::Nothing => SentFact::Nothing,
            Found::Flag(flag) => SentFact::Flag(flag),
            Found::Integer(integer) => SentFact::Integer(integer),
            Found::Word(word) => SentFact::Text(word.to_owned()),
            Found::Text(text) => SentFact::Text(text.to_string()),
            Found::Number(number) => SentFact::Number(number),
            Found::Game(game) => SentFact::Game(PyGame::new(engine, game)),
        })
    }

    fn into_object(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        match self {
            SentFact::Nothing => Ok(py.None().into_bound(py)),
            SentFact::Flag(flag) => flag.into_bound_py_any(py),
            SentFact::Integer(integer) => integer.into_bound_py_any(py),
            SentFact::Number(number) => fraction(py, number),
            SentFact::Game(game) => game.into_bound_py_any(py),
            SentFact::Text(text) => text.into_bound_py_any(py),
        }
    }
}

#[pyfunction]
pub fn fact<'py>(py: Python<'py>, game: &PyGame, name: String) -> PyResult<Bound<'py, PyAny>> {
    let value = game.value;
    with_games(py, move |calculator| {
        SentFact::find(calculator, &name, value)
    })?
    .into_object(py)
}

/// The name and meaning of each fact that follows from a value.
#[pyfunction]
pub fn facts_of_values() -> Vec<(&'static str, &'static str)> {
    let facts = Fact::all().iter().filter(|fact| fact.follows_from_value());
    let fields = facts.map(|fact| &fact.field);
    Vec::from_iter(fields.map(|field| (&*field.name, &*field.meaning)))
}
