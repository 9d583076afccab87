use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::PossibleValuesParser;

use super::options::Budget;
use super::output::Stdout;
use crate::game::{Engine, Universe};

/// Compare two games in notation: prints <, >, = or ||
#[derive(Args)]
#[command(after_help = "\
Examples:
  cgt-census compare '^' '*'
  cgt-census compare '*+*' 0 --misere dicot")]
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
    #[command(flatten)]
    budget: Budget,
}

impl Compare {
    pub fn execute(self, out: &mut Stdout) -> Result<()> {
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
}
