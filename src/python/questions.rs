//! The functions behind `value`, `solve`, `quotient`, `draw`, `compare` and the lists. A table
//! crosses over as the bytes of a Parquet file.

use anyhow::{Context, Result};
use pyo3::prelude::*;

use super::budget::get_budget;
use super::errors::warn;
use super::game::PyGame;
use super::hosted;
use super::outline::outline;
use super::work::in_background;
use crate::game::Engine;
use crate::game::interruption::Interruption;
use crate::query::Answer;
use crate::questions::compare::{self, ScoringPair};
use crate::questions::lists::Topic;
use crate::questions::{self, Columns, ListTable, game_named};
use crate::registration::Game;
use crate::report::export::{self, Format};
use crate::report::figures;
use crate::solve::Position;

/// Some positions, with the rules of their game.
#[derive(FromPyObject)]
pub enum Positions {
    Written {
        ruleset: String,
        /// Each is `KEY=VALUE`.
        variant: Vec<String>,
        texts: Vec<String>,
    },
    Hosted {
        name: String,
        variant: Vec<String>,
        texts: Vec<String>,
        connect: Py<PyAny>,
    },
}

impl Positions {
    fn read(self, budget: u64) -> Result<(Game, Vec<Position>)> {
        let (game, texts) = match self {
            Positions::Hosted {
                name,
                variant,
                texts,
                connect,
            } => (hosted::game(&name, &variant, connect, budget)?, texts),
            Positions::Written {
                ruleset,
                variant,
                texts,
            } => (game_named(&ruleset, &variant, budget)?, texts),
        };
        game.rules.read_ahead(&texts)?;
        let mut engine = Engine::new();
        let mut positions = Vec::new();
        for (index, text) in texts.iter().enumerate() {
            Interruption::check()?;
            engine.set_budget(budget);
            let position = game.read_listed(&mut engine, text);
            positions.push(match texts.len() {
                1 => position?,
                _ => position.with_context(|| place(index))?,
            });
        }
        Ok((game, positions))
    }

    fn read_one(self, budget: u64) -> Result<(Game, Position)> {
        let (game, mut positions) = self.read(budget)?;
        Ok((game, positions.pop().context("there is no position")?))
    }
}

fn place(index: usize) -> String {
    format!("positions[{index}]")
}

fn parquet(answer: &Answer) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    export::write(answer, Format::Parquet, &mut bytes)?;
    Ok(bytes)
}

/// It is solved in an engine of its own, so that the shared one keeps only the result.
#[pyfunction]
pub fn value(py: Python<'_>, position: Positions) -> PyResult<PyGame> {
    let budget = get_budget();
    let followers = in_background(py, move || {
        let (game, position) = position.read_one(budget)?;
        let mut engine = Engine::with_budget(budget);
        let value = game.rules.solver().value(&mut engine, &position)?;
        engine.set_budget(budget);
        Ok(outline(&mut engine, value)?)
    })?;
    PyGame::restored(py, followers)
}

#[pyfunction]
pub fn solve(
    py: Python<'_>,
    positions: Positions,
    facts: Vec<String>,
    without: Vec<String>,
    outcome_only: bool,
    misere: bool,
    loopy: bool,
) -> PyResult<Vec<u8>> {
    let budget = get_budget();
    let columns = Columns {
        facts,
        without,
        outcome_only,
        loopy,
        misere,
    };
    in_background(py, move || {
        let (game, positions) = positions.read(budget)?;
        let table = ListTable::new(&game, &columns, budget)?;
        let mut rows = Vec::new();
        table.solve(positions, place, |_, row| {
            rows.push(row);
            Ok(())
        })?;
        parquet(&Answer::from_rows(table.columns, rows))
    })
}

/// As JSON.
#[pyfunction]
pub fn quotient(py: Python<'_>, position: Positions) -> PyResult<String> {
    let budget = get_budget();
    let (facts, warnings) = in_background(py, move || {
        let (game, position) = position.read_one(budget)?;
        let mut warnings = Vec::new();
        let facts = questions::quotient::prove(&game, &position, budget, |it| warnings.push(it))?;
        Ok((serde_json::to_string(&facts)?, warnings))
    })?;
    warn(py, warnings)?;
    Ok(facts)
}

/// As SVG.
#[pyfunction]
pub fn draw(py: Python<'_>, position: Positions) -> PyResult<String> {
    let budget = get_budget();
    in_background(py, move || {
        let (game, position) = position.read_one(budget)?;
        figures::position(&game, &position)
    })
}

fn game_if_named(ruleset: Option<String>, budget: u64) -> Result<Option<Game>> {
    ruleset
        .map(|name| game_named(&name, &[], budget))
        .transpose()
}

#[pyfunction]
pub fn compare_misere(
    py: Python<'_>,
    g: String,
    h: String,
    universe: String,
    ruleset: Option<String>,
) -> PyResult<&'static str> {
    let budget = get_budget();
    in_background(py, move || {
        let game = game_if_named(ruleset, budget)?;
        Ok(compare::misere([&g, &h], &universe, game.as_ref(), budget)?.symbol())
    })
}

#[pyfunction]
pub fn compare_scoring(
    py: Python<'_>,
    g: String,
    h: String,
    universe: String,
    ruleset: Option<String>,
) -> PyResult<&'static str> {
    let budget = get_budget();
    in_background(py, move || {
        let game = game_if_named(ruleset, budget)?;
        let mut pair = ScoringPair::read([&g, &h], &universe, game.as_ref(), budget)?;
        Ok(pair.relation()?.symbol())
    })
}

/// Each is a context, the player who starts, and the two scores.
#[pyfunction]
pub fn differences(
    py: Python<'_>,
    g: String,
    h: String,
    universe: String,
    ruleset: Option<String>,
) -> PyResult<Vec<(String, String, [i64; 2])>> {
    let budget = get_budget();
    in_background(py, move || {
        let game = game_if_named(ruleset, budget)?;
        let mut pair = ScoringPair::read([&g, &h], &universe, game.as_ref(), budget)?;
        let mut found = Vec::new();
        for difference in pair.differences() {
            found
                .extend(difference?.map(|it| (it.context, format!("{:?}", it.starter), it.scores)));
        }
        Ok(found)
    })
}

#[pyfunction]
pub fn list_rulesets(py: Python<'_>) -> PyResult<Vec<u8>> {
    in_background(py, || parquet(&Topic::Rulesets.table()?))
}

#[pyfunction]
pub fn list_facts(py: Python<'_>) -> PyResult<Vec<u8>> {
    in_background(py, || parquet(&Topic::Facts.table()?))
}
