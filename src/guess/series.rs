//! The rows from which a formula is guessed.

use anyhow::{Result, bail, ensure};
use num_bigint::BigInt;

use crate::game::notation::can_name;
use crate::game::{Dyadic, Engine, Formula, Value};

pub const MOST_PARAMETERS: usize = 3;
pub const MOST_OBSERVATIONS: usize = 100_000;
/// Three parameters have far more domains and boundaries to try.
const MOST_IN_THREE_PARAMETERS: usize = 10_000;
/// This keeps a sum of parameters, or the product of two, far from overflow.
const LARGEST_PARAMETER: i64 = 1 << 30;

/// The parameters of a row. Those that the series does not have are 0.
pub type Place = [i64; MOST_PARAMETERS];

/// The key by which rows are sorted.
pub fn in_order_of_size(at: &Place) -> (i64, Place) {
    (at.iter().sum(), *at)
}

/// One row. If its cell is null or too long to print, it has neither a game nor an integer.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Observation {
    pub at: Place,
    pub game: Option<Value>,
    /// It may be too large to be a game.
    pub integer: Option<BigInt>,
}

impl Observation {
    pub fn of_game(engine: &Engine, at: Place, game: Value) -> Observation {
        let integer = engine.as_number(game).and_then(Dyadic::to_integer);
        Observation {
            at,
            game: Some(game),
            integer: integer.map(BigInt::from),
        }
    }

    pub fn of_integer(engine: &mut Engine, at: Place, integer: BigInt) -> Observation {
        let number = i64::try_from(&integer).ok().map(|it| Dyadic::new(it, 0));
        Observation {
            at,
            game: number.and_then(|it| engine.number(it.ok()?).ok()),
            integer: Some(integer),
        }
    }
}

/// One row for each choice of the parameters, in the order of their sum.
pub struct Series {
    pub names: Vec<String>,
    pub rows: Vec<Observation>,
}

/// The one parameter of a series, if it rises in equal steps.
#[derive(Clone, Copy)]
pub struct Progression {
    pub first: i64,
    pub step: i64,
}

impl Series {
    /// Rows that are the same count once.
    pub fn new(names: Vec<String>, mut rows: Vec<Observation>) -> Result<Series> {
        Series::check_names(&names)?;
        Series::check_length(rows.len(), names.len())?;
        let allowed = -LARGEST_PARAMETER..=LARGEST_PARAMETER;
        if let Some(large) = rows
            .iter()
            .flat_map(|row| row.at)
            .find(|it| !allowed.contains(it))
        {
            bail!("the parameter {large} is beyond the limit of {LARGEST_PARAMETER} for a guess");
        }
        rows.sort_by_key(|row| in_order_of_size(&row.at));
        rows.dedup();
        let series = Series { names, rows };
        if let Some(pair) = series.rows.windows(2).find(|it| it[0].at == it[1].at) {
            bail!(
                "the rows with {} differ, so no formula in {} can give them; \
                 choose other parameters, or fewer rows",
                series.describe(&pair[0].at),
                series.names.join(", ")
            );
        }
        Ok(series)
    }

    /// The places of those of so many parameters that vary, or else that of the first.
    pub fn varying(parameters: usize, varies: impl Fn(&usize) -> bool) -> Vec<usize> {
        let places = Vec::from_iter((0..parameters).filter(varies));
        if places.is_empty() { vec![0] } else { places }
    }

    pub fn check_length(rows: usize, parameters: usize) -> Result<()> {
        let most = if parameters == MOST_PARAMETERS {
            MOST_IN_THREE_PARAMETERS
        } else {
            MOST_OBSERVATIONS
        };
        ensure!(
            rows <= most,
            "there are more rows than the limit of {most} for this guess"
        );
        Ok(())
    }

    pub fn check_names(names: &[String]) -> Result<()> {
        ensure!(
            (1..=MOST_PARAMETERS).contains(&names.len()),
            "a guess takes from 1 to {MOST_PARAMETERS} parameters, and not {}; choose among {}",
            names.len(),
            names.join(", ")
        );
        for (place, name) in names.iter().enumerate() {
            ensure!(
                !names[..place].contains(name),
                "the parameter \"{name}\" is repeated"
            );
            let read = Formula::read(name, std::slice::from_ref(name));
            let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            ensure!(
                is_word && can_name(name) && read.is_ok_and(|it| it.names_used().count() == 1),
                "\"{name}\" cannot stand in a formula; give that column another name"
            );
        }
        Ok(())
    }

    /// As in "a = 1, b = 2".
    pub fn describe(&self, at: &Place) -> String {
        let each = self.names.iter().zip(at);
        Vec::from_iter(each.map(|(name, number)| format!("{name} = {number}"))).join(", ")
    }

    /// The rows that a method may look at.
    pub fn fitted(&self) -> &[Observation] {
        &self.rows[..fitted_among(self.rows.len())]
    }

    pub fn held_back(&self) -> impl Iterator<Item = &Observation> {
        self.rows[fitted_among(self.rows.len())..].iter()
    }

    /// The rows in which each parameter is in the first half of its range.
    pub fn first_half(&self) -> Series {
        let middle: Place = std::array::from_fn(|place| {
            let numbers = self.rows.iter().map(|row| row.at[place]);
            let (least, greatest) = (
                numbers.clone().min().unwrap_or(0),
                numbers.max().unwrap_or(0),
            );
            least + (greatest - least - 1).max(0) / 2
        });
        let is_early =
            |row: &&Observation| row.at.iter().zip(middle).all(|(&it, middle)| it <= middle);
        Series {
            names: self.names.clone(),
            rows: self.rows.iter().filter(is_early).cloned().collect(),
        }
    }

    pub fn progression(&self) -> Option<Progression> {
        let [first, second] = self.rows.first_chunk()?.each_ref().map(|row| row.at[0]);
        let step = second - first;
        let is_even = self
            .rows
            .windows(2)
            .all(|it| it[1].at[0] - it[0].at[0] == step);
        (self.names.len() == 1 && is_even).then_some(Progression { first, step })
    }
}

/// How many of so many rows are the smaller two thirds.
pub fn fitted_among(rows: usize) -> usize {
    2 * rows / 3
}
