//! The command `show`, with a file for each kind of position that it explains.

mod coins;
mod game;
mod loopy;
mod scoring;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use serde_json::Value;

use super::options::{BudgetFlag, RulesetFlags};
use super::output::Stdout;
use super::sheet;
use crate::game::{Calculator, is_a_loop, is_over_budget};
use crate::progress::{StepCounter, warn};
use crate::registration::Game;
use crate::report::figures;
use crate::solve::{Play, Position};

/// Explain one position
#[derive(Args)]
#[command(after_help = "\
Examples:
  cgt-census show take-ends '-2 1 3 1 -2'
  cgt-census show toads-and-frogs T.TF. --variant jump=false
  cgt-census show domineering '....|....' --format json
  cgt-census show value '{3||2|1}' --svg thermograph.svg
  cgt-census show snort 'Cs .x..' --picture graph.svg")]
pub struct ShowCommand {
    #[command(flatten)]
    rules: RulesetFlags,
    /// The position, in quotes if it has spaces or symbols
    #[arg(allow_hyphen_values = true)]
    position: String,
    #[arg(long, value_enum, default_value_t = ShowFormat::Text)]
    format: ShowFormat,
    /// Also draw the thermograph into this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Also draw the position into this file, as SVG
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    #[command(flatten)]
    pub(super) budget: BudgetFlag,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum ShowFormat {
    /// For reading
    Text,
    /// One object
    Json,
    /// The thermograph alone
    Svg,
    /// The picture of the position alone, as SVG
    Picture,
}

impl ShowCommand {
    pub fn execute(self, out: &mut Stdout) -> Result<()> {
        let game = self.rules.game(&self.budget)?;
        let budget = self.budget.steps;
        let mut calculator = Calculator::fast(budget);
        let position = game.rules.read(&mut calculator.engine, &self.position)?;
        if self.picture.is_some() || self.format == ShowFormat::Picture {
            let picture = figures::position(&game, &position)?;
            if let Some(path) = &self.picture {
                save(path, &picture)?;
            }
            if self.format == ShowFormat::Picture {
                return Ok(out.line(picture.trim_end())?);
            }
        }
        let within_budget = |error: anyhow::Error| match is_over_budget(&error) {
            true => error.context(format!("with a budget of {budget} steps")),
            false => error,
        };
        let drawn = self.svg.is_some() || self.format == ShowFormat::Svg;
        let counter = StepCounter::start(budget);
        if game.ruleset.play == Play::Scored {
            ensure!(!drawn, "a scoring game has a score, and no thermograph");
            let explain = match game.ruleset.is_of_coins() {
                true => coins::explain,
                false => scoring::explain,
            };
            let facts = explain(&mut calculator, &game, &position, budget);
            drop(counter);
            return self.write(facts.map_err(within_budget)?, out);
        }
        let (facts, value) = match game::explain(&mut calculator, &game, &position, budget) {
            Err(error) if is_a_loop(&error) && drawn => {
                bail!("{error:#}; only a short game has a thermograph")
            }
            Err(error)
                if is_a_loop(&error)
                    || is_over_budget(&error) && !drawn && !game.is_in_notation() =>
            {
                drop(calculator);
                let facts = explain_otherwise(error, &game, &position, budget);
                drop(counter);
                return self.write(facts.map_err(within_budget)?, out);
            }
            explained => explained.map_err(within_budget)?,
        };
        drop(counter);
        if drawn {
            let labelled = [(sheet::plain(&facts["value"]), value)];
            let figure = figures::thermographs(&position.text, &mut calculator.engine, &labelled)?;
            if let Some(path) = &self.svg {
                save(path, &figure)?;
            }
            if self.format == ShowFormat::Svg {
                return Ok(out.line(figure.trim_end())?);
            }
        }
        self.write(facts, out)
    }

    fn write(&self, facts: Value, out: &mut Stdout) -> Result<()> {
        match (self.format, facts) {
            (ShowFormat::Text, Value::Object(facts)) => sheet::write(&facts, out),
            (_, mut facts) => {
                if game::null_unprinted(&mut facts) {
                    warn("what is too long to print is given as null");
                }
                Ok(out.line(format!("{facts:#}"))?)
            }
        }
    }
}

/// For a position whose short value has failed, by a loop or by the budget.
fn explain_otherwise(
    mut error: anyhow::Error,
    game: &Game,
    position: &Position,
    budget: u64,
) -> Result<Value> {
    if is_over_budget(&error) {
        error = match game::explain_without_value(game, position, budget) {
            Ok(facts) => {
                warn(format!(
                    "the value takes more than the --budget of {budget} steps, \
                     so only the winner is given"
                ));
                return Ok(facts);
            }
            Err(error) => error,
        };
    }
    // A script's positions may grow without end, and never meet a loop.
    let may_be_endless = is_over_budget(&error) && game.ruleset.is_script();
    if !is_a_loop(&error) && !may_be_endless {
        return Err(error);
    }
    let (facts, is_anything_proved) = loopy::explain(game, position, budget)?;
    match may_be_endless && !is_anything_proved {
        true => Err(error),
        false => Ok(facts),
    }
}

fn save(path: &Path, figure: &str) -> Result<()> {
    std::fs::write(path, figure).with_context(|| format!("cannot write {}", path.display()))
}
