use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::PossibleValuesParser;

use super::options::{Budget, RulesetFlags};
use super::output::{Stdout, warn};
use crate::game::scoring::{ScoringForm, ScoringUniverse, starts_with_a_form};
use crate::game::{self, Calculator, Engine, Universe};
use crate::rulesets::Game;
use crate::rulesets::kit::Play;

/// Compare two games in notation: prints <, >, = or ||
#[derive(Args)]
#[command(after_help = "\
Examples:
  cgt-census compare '^' '*'
  cgt-census compare '*+*' 0 --misere dicot
  cgt-census compare '<0|0>' 0 --scoring milnor
  cgt-census compare '1 1 + -1 -1' '<^0|^0>' --scoring guaranteed --ruleset take-ends")]
pub struct Compare {
    /// The first game
    #[arg(allow_hyphen_values = true)]
    g: String,
    /// The second game
    #[arg(allow_hyphen_values = true)]
    h: String,
    /// Compare the games as written, unreduced, under misère play modulo this universe
    #[arg(long, value_name = "UNIVERSE", value_parser = PossibleValuesParser::new(Universe::NAMED.map(|named| named.0)))]
    misere: Option<String>,
    /// Compare scoring games, written <left|right>, modulo this universe. Further lines give the
    /// contexts that tell them apart
    #[arg(long, value_name = "UNIVERSE", conflicts_with = "misere", value_parser = PossibleValuesParser::new(ScoringUniverse::NAMED.map(|named| named.0)))]
    scoring: Option<String>,
    /// The scoring game of which G and H are positions, unless they start with <
    #[arg(long, value_name = "NAME", requires = "scoring")]
    ruleset: Option<String>,
    #[command(flatten)]
    budget: Budget,
}

impl Compare {
    pub fn execute(self, out: &mut Stdout) -> Result<()> {
        if let Some(name) = &self.scoring {
            return self.as_scoring_games(name, out);
        }
        let mut engine = Engine::with_budget(self.budget.steps);
        let relation = match self
            .misere
            .as_deref()
            .and_then(|name| Some((name, Universe::named(name)?)))
        {
            None => {
                let g = engine.read(&self.g).context("in G")?;
                let h = engine.read(&self.h).context("in H")?;
                engine.compare(g, h)?
            }
            Some((name, universe)) => {
                let g = engine.read_form(&self.g).context("in G")?;
                let h = engine.read_form(&self.h).context("in H")?;
                let reason = if universe == Universe::Dicot {
                    "only one player can move"
                } else {
                    "a player with no move can get one again"
                };
                for (form, text) in [(g, &self.g), (h, &self.h)] {
                    ensure!(
                        engine.is_in(universe, form),
                        "{text} is outside the {name} universe: in some position of it, {reason}"
                    );
                }
                engine.compare_misere(universe, g, h)?
            }
        };
        Ok(out.line(relation)?)
    }

    fn as_scoring_games(&self, name: &str, out: &mut Stdout) -> Result<()> {
        let universe = ScoringUniverse::named(name).context("no such universe")?;
        let calculator = &mut Calculator::fast(self.budget.steps);
        let g = self.scoring_form(calculator, &self.g).context("in G")?;
        let h = self.scoring_form(calculator, &self.h).context("in H")?;
        let engine = &mut calculator.engine;
        for (form, text) in [(g, &self.g), (h, &self.h)] {
            let reason = match universe {
                ScoringUniverse::Guaranteed => {
                    "a player with no move could still get a worse score"
                }
                _ if engine.is_among(ScoringUniverse::Dicot, form) => "having to move hurts",
                _ => "only one player can move, or the final score depends on whose turn it is",
            };
            ensure!(
                engine.is_among(universe, form),
                "{text} is outside the {name} universe: in some position of it, {reason}"
            );
        }
        out.line(engine.compare_scoring(universe, g, h)?)?;
        for (lesser, pair) in [("G", [g, h]), ("H", [h, g])] {
            engine.set_budget(self.budget.steps);
            match describe_context(engine, universe, pair, [g, h]) {
                Ok(None) => {}
                Ok(Some(line)) => out.line(line)?,
                Err(error) => warn(format!(
                    "the context in which {lesser} is worse is left out: {error}"
                )),
            }
        }
        Ok(())
    }

    fn scoring_ruleset(&self) -> Result<Option<Game>> {
        let Some(name) = &self.ruleset else {
            return Ok(None);
        };
        let game = RulesetFlags::named(name).game()?;
        ensure!(
            game.ruleset.play == Play::Scored,
            "{name} is not a scoring game"
        );
        Ok(Some(game))
    }

    fn scoring_form(&self, calculator: &mut Calculator, text: &str) -> Result<ScoringForm> {
        let game = self.scoring_ruleset()?;
        let Some(game) = game.filter(|_| !starts_with_a_form(text)) else {
            return Ok(calculator.engine.read_scoring(text)?);
        };
        let position = game.rules.read(&mut calculator.engine, text)?;
        game.rules.solver().scoring_form(calculator, &position)
    }
}

/// A context in which `lesser` scores less than `greater`, with the scores of G and H played out.
fn describe_context(
    engine: &mut Engine,
    universe: ScoringUniverse,
    [lesser, greater]: [ScoringForm; 2],
    [g, h]: [ScoringForm; 2],
) -> game::Result<Option<String>> {
    let Some(context) = engine.context_against(universe, lesser, greater)? else {
        return Ok(None);
    };
    let beside_g = engine.scoring_sum(g, context.form)?;
    let beside_h = engine.scoring_sum(h, context.form)?;
    Ok(Some(format!(
        "with {:?} starting, G scores {} and H scores {} beside {}",
        context.starter,
        engine.score(beside_g, context.starter),
        engine.score(beside_h, context.starter),
        engine.scoring_text(context.form)?
    )))
}
