//! The class `Thermograph`.

use pyo3::prelude::*;

use super::numbers::fraction;
use super::work::{printable_text, with_games};
use crate::game::{self, Player, Value};
use crate::report::figures;

type Corners<'py> = Vec<(Bound<'py, PyAny>, Bound<'py, PyAny>)>;

/// The stops of a game as it is cooled. A notebook shows it as a picture.
#[pyclass(name = "Thermograph", frozen, eq, module = "cgt_census")]
pub struct PyThermograph {
    value: Value,
    walls: game::Thermograph,
}

impl PartialEq for PyThermograph {
    fn eq(&self, other: &PyThermograph) -> bool {
        self.walls == other.walls
    }
}

impl PyThermograph {
    pub fn of(py: Python<'_>, value: Value) -> PyResult<PyThermograph> {
        with_games(py, move |calculator| {
            let walls = calculator.engine.thermograph(value)?.clone();
            Ok(PyThermograph { value, walls })
        })
    }

    fn corners<'py>(&self, py: Python<'py>, player: Player) -> PyResult<Corners<'py>> {
        let corners = self.walls.wall(player).into_iter();
        corners
            .map(|(temperature, stop)| Ok((fraction(py, temperature)?, fraction(py, stop)?)))
            .collect()
    }
}

#[pymethods]
impl PyThermograph {
    /// The corners of Left's wall, each `(temperature, stop)`, from temperature 0 to the mast.
    #[getter]
    fn left<'py>(&self, py: Python<'py>) -> PyResult<Corners<'py>> {
        self.corners(py, Player::Left)
    }

    /// The corners of Right's wall.
    #[getter]
    fn right<'py>(&self, py: Python<'py>) -> PyResult<Corners<'py>> {
        self.corners(py, Player::Right)
    }

    /// The picture as SVG. It goes down to temperature -1.
    #[getter]
    fn svg(&self, py: Python<'_>) -> PyResult<String> {
        let value = self.value;
        with_games(py, move |calculator| {
            let engine = &mut calculator.engine;
            let label = printable_text(engine, value.into())?.unwrap_or_default();
            let games = [(label, value)];
            Ok(figures::thermographs("Thermograph", engine, &games)?)
        })
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<String> {
        self.svg(py)
    }

    fn __repr__(&self) -> String {
        let [left, right] = Player::BOTH.map(|player| {
            let corners = self.walls.wall(player).into_iter();
            Vec::from_iter(corners.map(|(temperature, stop)| format!("({temperature}, {stop})")))
                .join(", ")
        });
        format!("<Thermograph left=[{left}] right=[{right}]>")
    }
}
