use anyhow::Result;
use clap::{Args, ValueEnum};

use super::options::Budget;
use super::output::Stdout;
use crate::game::{Engine, Formula};

/// Print the value of an expression in games
#[derive(Args)]
#[command(after_help = "\
An expression is game notation with +, - and the ordinal sum :, and with the functions cool(g, t), heat(g, t),
overheat(g, s, t), norton(g, u), reduced(g), atomic_weight(g), mean(g) and temperature(g).

Examples:
  cgt-census eval '{3||2|1} + ^*'
  cgt-census eval 'cool({3||2*|1*}, 1/2)'
  cgt-census eval '2 + ^3' --format cgsuite")]
pub struct Eval {
    /// The expression, in quotes
    #[arg(allow_hyphen_values = true)]
    expression: String,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    budget: Budget,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// The value's one text, as tables have it
    Text,
    /// Text to paste into CGSuite, which would take 2^3 for a power and 1*2 for a product
    Cgsuite,
}

impl Eval {
    pub fn execute(self, out: &mut Stdout) -> Result<()> {
        let mut engine = Engine::with_budget(self.budget.steps);
        let value = Formula::read(&self.expression, &[])?.evaluate(&mut engine, &[])?;
        match self.format {
            Format::Text => out.line(engine.text(value)?)?,
            Format::Cgsuite => out.line(engine.printer().cgsuite_text(value)?)?,
        }
        Ok(())
    }
}
