//! The class `Game`. The package adds an attribute for each fact.

use std::hash::BuildHasher;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pyclass::CompareOp;
use pyo3::types::{PyBytes, PyString};
use rustc_hash::FxBuildHasher;

use super::errors::{InputError, LimitError, exception};
use super::numbers::{dyadic, fraction, is_number};
use super::outline::{Outlined, outline, restore};
use super::thermograph::PyThermograph;
use super::work::{printable_text, with_games};
use crate::game::loopy::{Loopy, LoopyValue};
use crate::game::{self, ByPlayer, Dyadic, Engine, Error, Formula, Player, Value};
use crate::report::latex;

/// A notebook typesets a longer text too slowly, so it shows that as it is.
const LONGEST_TYPESET: usize = 2000;

/// The normal-play value of a game, short or loopy.
///
/// `Game("{3||2|1}")` reads the notation of the tables, or an expression as `cgt-census eval` does.
/// A number whose denominator is a power of two is a game too. Games add, subtract and compare with
/// each other and with numbers, and each fact of a value is an attribute.
///
/// The order is partial: if `g` and `h` are confused, then `g < h`, `g == h` and `g > h` are all
/// false.
#[pyclass(name = "Game", frozen, module = "cgt_census")]
#[derive(Clone, Copy)]
pub struct PyGame {
    pub value: LoopyValue,
    /// With this at hand, hashing and equality never wait for the engine.
    number: Option<Dyadic>,
}

type Object<'py> = Bound<'py, PyAny>;

impl PyGame {
    /// `engine` must be the shared one.
    pub fn new(engine: &Engine, value: LoopyValue) -> PyGame {
        let number = value.as_short().and_then(|short| engine.as_number(short));
        PyGame { value, number }
    }

    #[inline]
    fn made_by<G: Into<LoopyValue>, E: Into<anyhow::Error>>(
        py: Python<'_>,
        make: impl Fn(&mut Engine) -> Result<G, E> + Send + 'static,
    ) -> PyResult<PyGame> {
        with_games(py, move |calculator| {
            let value = make(&mut calculator.engine).map_err(Into::<anyhow::Error>::into)?;
            Ok(PyGame::new(&calculator.engine, value.into()))
        })
    }

    pub fn restored(py: Python<'_>, followers: Vec<Outlined>) -> PyResult<PyGame> {
        PyGame::made_by(py, move |engine| restore(engine, &followers))
    }

    /// What an operator takes: a game or a number. Text is not taken, since it could not have the
    /// hash of the game that it spells.
    #[inline]
    fn operand(object: &Object<'_>) -> PyResult<Option<PyGame>> {
        if let Ok(game) = object.cast::<PyGame>() {
            return Ok(Some(*game.get()));
        }
        if !is_number(object)? {
            return Ok(None);
        }
        let number = dyadic(object)?;
        PyGame::made_by(object.py(), move |engine| engine.number(number)).map(Some)
    }

    #[inline]
    fn operate<'py>(
        &self,
        other: &Object<'py>,
        operation: fn(Loopy<'_>, LoopyValue, LoopyValue) -> game::Result<LoopyValue>,
    ) -> PyResult<Object<'py>> {
        let py = other.py();
        let Some(other) = PyGame::operand(other)? else {
            return Ok(not_implemented(py));
        };
        let value = self.value;
        PyGame::made_by(py, move |engine| {
            operation(engine.loopy(), value, other.value)
        })?
        .into_bound_py_any(py)
    }

    fn is_at_most(&self, py: Python<'_>, other: PyGame) -> PyResult<bool> {
        let value = self.value;
        with_games(py, move |calculator| {
            Ok(calculator.engine.loopy().at_most(value, other.value)?)
        })
    }

    /// `None` if the other is neither a game nor a number.
    fn equals(&self, other: &Object<'_>) -> PyResult<Option<bool>> {
        if let Ok(game) = other.cast::<PyGame>() {
            return Ok(Some(self.value == game.get().value));
        }
        Ok(match self.number {
            _ if !is_number(other)? => None,
            Some(number) => Some(fraction(other.py(), number)?.eq(other)?),
            None => Some(false),
        })
    }

    fn short(&self) -> PyResult<Value> {
        self.value.short().map_err(|error| exception(error.into()))
    }

    fn exact_number(&self, py: Python<'_>) -> PyResult<Dyadic> {
        if let Some(number) = self.number {
            return Ok(number);
        }
        let shown = self.__repr__(py)?;
        Err(InputError::new_err(format!("{shown} is not a number")))
    }

    /// In the order of their texts, which does not depend on what was computed before.
    fn options_of(&self, py: Python<'_>, player: Player) -> PyResult<Vec<PyGame>> {
        let value = self.value;
        with_games(py, move |calculator| {
            let engine = &mut calculator.engine;
            let mut options = Vec::new();
            let stopper = value.as_stopper().ok_or(Error::NotAStopper)?;
            for option in engine.loopy().options(stopper, player)? {
                let option = option.into();
                let text = printable_text(engine, option)?;
                options.push((text.as_ref().map(String::len), text, option));
            }
            options.sort_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)));
            let games = options.iter().map(|option| PyGame::new(engine, option.2));
            Ok(Vec::from_iter(games))
        })
    }

    fn text_if_printable(&self, py: Python<'_>) -> PyResult<Option<String>> {
        match self.__str__(py) {
            Err(error) if error.is_instance_of::<LimitError>(py) => Ok(None),
            text => text.map(Some),
        }
    }
}

fn not_implemented(py: Python<'_>) -> Object<'_> {
    py.NotImplemented().into_bound(py)
}

#[pymethods]
impl PyGame {
    #[new]
    fn read(game: &Object<'_>) -> PyResult<PyGame> {
        if let Ok(text) = game.cast::<PyString>() {
            let text = text.to_str()?.to_owned();
            return PyGame::made_by(game.py(), move |engine| {
                anyhow::Ok(Formula::read(&text, &[])?.evaluate(engine, &[])?)
            });
        }
        PyGame::operand(game)?.ok_or_else(|| {
            PyTypeError::new_err(format!(
                "a game is a Game, a number or a text, and not {}",
                game.get_type()
            ))
        })
    }

    /// The game `{left | right}`, from two collections of games, numbers or texts.
    #[staticmethod]
    fn from_options(left: &Object<'_>, right: &Object<'_>) -> PyResult<PyGame> {
        let values = |options: &Object<'_>| -> PyResult<Vec<LoopyValue>> {
            if options.is_instance_of::<PyString>() || options.is_instance_of::<PyBytes>() {
                return Err(PyTypeError::new_err("options come in a list, even one"));
            }
            let options = options.try_iter()?;
            options
                .map(|option| Ok(PyGame::read(&option?)?.value))
                .collect()
        };
        let lefts = values(left)?;
        let rights = values(right)?;
        PyGame::made_by(left.py(), move |engine| {
            engine
                .loopy()
                .value_from_options(ByPlayer([&lefts, &rights]))
        })
    }

    /// Left's options in the canonical form.
    #[getter]
    fn left_options(&self, py: Python<'_>) -> PyResult<Vec<PyGame>> {
        self.options_of(py, Player::Left)
    }

    /// Right's options in the canonical form.
    #[getter]
    fn right_options(&self, py: Python<'_>) -> PyResult<Vec<PyGame>> {
        self.options_of(py, Player::Right)
    }

    /// The options of `LEFT` or of `RIGHT` in the canonical form.
    fn options(&self, player: &Object<'_>) -> PyResult<Vec<PyGame>> {
        let py = player.py();
        let players = py.import("cgt_census._players")?;
        let player = players.call_method1("named", (player,))?;
        match player.is(&players.getattr("LEFT")?) {
            true => self.left_options(py),
            false => self.right_options(py),
        }
    }

    /// The thermograph, which a notebook draws.
    #[getter]
    fn thermograph(&self, py: Python<'_>) -> PyResult<PyThermograph> {
        PyThermograph::of(py, self.short()?)
    }

    /// How this game stands to another: `"<"`, `"="`, `">"`, or `"||"` if they are confused.
    fn compare(&self, other: &Object<'_>) -> PyResult<&'static str> {
        let (g, h) = (self.value, PyGame::read(other)?.value);
        with_games(other.py(), move |calculator| {
            Ok(calculator.engine.loopy().compare(g, h)?.symbol())
        })
    }

    /// This game cooled by a number above -1.
    fn cool(&self, temperature: &Object<'_>) -> PyResult<PyGame> {
        let py = temperature.py();
        let temperature = PyGame::read(temperature)?.exact_number(py)?;
        let value = self.short()?;
        PyGame::made_by(py, move |engine| engine.cool(value, temperature))
    }

    /// This game heated by a number, or by any game.
    fn heat(&self, temperature: &Object<'_>) -> PyResult<PyGame> {
        let heat = PyGame::read(temperature)?.short()?;
        let value = self.short()?;
        PyGame::made_by(temperature.py(), move |engine| engine.heat(value, heat))
    }

    /// The onside of the sum of this game and another.
    fn upsum(&self, other: &Object<'_>) -> PyResult<PyGame> {
        let (g, h) = (self.value.onside, PyGame::read(other)?.value.onside);
        PyGame::made_by(other.py(), move |engine| engine.loopy().upsum(g, h))
    }

    /// The offside of the sum of this game and another.
    fn downsum(&self, other: &Object<'_>) -> PyResult<PyGame> {
        let (g, h) = (self.value.offside, PyGame::read(other)?.value.offside);
        PyGame::made_by(other.py(), move |engine| engine.loopy().downsum(g, h))
    }

    /// The `Fraction` that this game is. It is an error if the game is not a number.
    fn as_fraction<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        fraction(py, self.exact_number(py)?)
    }

    /// The game in LaTeX, for math mode.
    fn latex(&self, py: Python<'_>) -> PyResult<String> {
        Ok(latex::game(&self.__str__(py)?))
    }

    fn _repr_latex_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        let text = self.text_if_printable(py)?;
        let text = text.filter(|text| text.len() <= LONGEST_TYPESET);
        Ok(text.map(|text| format!("${}$", latex::game(&text))))
    }

    #[staticmethod]
    fn _restore(py: Python<'_>, followers: Vec<Outlined>) -> PyResult<PyGame> {
        PyGame::restored(py, followers)
    }

    /// A loopy game is pickled as its text.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let class = py.get_type::<PyGame>();
        let Some(value) = self.value.as_short() else {
            return (class, (self.__str__(py)?,)).into_bound_py_any(py);
        };
        let followers = with_games(py, move |calculator| {
            Ok(outline(&mut calculator.engine, value)?)
        })?;
        (class.getattr("_restore")?, (followers,)).into_bound_py_any(py)
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        let value = self.value;
        with_games(py, move |calculator| {
            Ok(calculator.engine.printer().loopy_text(value)?.to_string())
        })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(match self.text_if_printable(py)? {
            Some(text) => format!("Game('{text}')"),
            None => "<Game that is too long to print>".to_owned(),
        })
    }

    fn __format__<'py>(&self, py: Python<'py>, layout: &str) -> PyResult<Object<'py>> {
        PyString::new(py, &self.__str__(py)?).call_method1("__format__", (layout,))
    }

    /// A number has the hash of its `Fraction`, to which it is equal.
    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        match self.number {
            Some(number) => fraction(py, number)?.hash(),
            None => Ok(FxBuildHasher.hash_one(self.value) as isize),
        }
    }

    fn __richcmp__<'py>(&self, other: &Object<'py>, asked: CompareOp) -> PyResult<Object<'py>> {
        let py = other.py();
        let at_most = |other: PyGame| self.is_at_most(py, other);
        let at_least = |other: PyGame| other.is_at_most(py, *self);
        let less = |other: PyGame| PyResult::Ok(self.value != other.value && at_most(other)?);
        let greater = |other: PyGame| PyResult::Ok(self.value != other.value && at_least(other)?);
        let answer = match asked {
            CompareOp::Eq => self.equals(other)?,
            CompareOp::Ne => self.equals(other)?.map(|is_equal| !is_equal),
            CompareOp::Le => PyGame::operand(other)?.map(at_most).transpose()?,
            CompareOp::Ge => PyGame::operand(other)?.map(at_least).transpose()?,
            CompareOp::Lt => PyGame::operand(other)?.map(less).transpose()?,
            CompareOp::Gt => PyGame::operand(other)?.map(greater).transpose()?,
        };
        match answer {
            Some(answer) => answer.into_bound_py_any(py),
            None => Ok(not_implemented(py)),
        }
    }

    fn __bool__(&self) -> bool {
        self.value != Value::ZERO.into()
    }

    fn __float__(&self, py: Python<'_>) -> PyResult<f64> {
        let double = self.exact_number(py)?.to_f64();
        double.map_err(|error| exception(error.into()))
    }

    /// It does not round: a game that is not an integer is an error.
    fn __int__(&self, py: Python<'_>) -> PyResult<i64> {
        let number = self.exact_number(py)?;
        let integer = number.to_integer();
        integer.ok_or_else(|| InputError::new_err(format!("{number} is not an integer")))
    }

    fn __pos__(&self) -> PyGame {
        *self
    }

    fn __neg__(&self, py: Python<'_>) -> PyResult<PyGame> {
        let value = self.value;
        PyGame::made_by(py, move |engine| engine.loopy().negative(value))
    }

    fn __add__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.operate(other, |mut games, this, other| games.add(this, other))
    }

    fn __radd__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.__add__(other)
    }

    fn __sub__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.operate(other, |mut games, this, other| games.subtract(this, other))
    }

    fn __rsub__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.operate(other, |mut games, this, other| games.subtract(other, this))
    }

    /// The sum of so many copies. Games have no product.
    fn __mul__<'py>(&self, copies: &Object<'py>) -> PyResult<Object<'py>> {
        if !copies.hasattr("__index__")? {
            return Ok(not_implemented(copies.py()));
        }
        let py = copies.py();
        let Some(copies) = PyGame::operand(copies)? else {
            return Ok(not_implemented(py));
        };
        let (value, copies) = (self.value, copies.__int__(py)?);
        PyGame::made_by(py, move |engine| engine.loopy().multiple(value, copies))?
            .into_bound_py_any(py)
    }

    fn __rmul__<'py>(&self, copies: &Object<'py>) -> PyResult<Object<'py>> {
        self.__mul__(copies)
    }
}
