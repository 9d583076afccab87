use anyhow::Result;
use clap::{Args, ValueEnum};

use super::options::BudgetFlag;
use super::output::Stdout;
use crate::game::{Engine, Formula};

/// Print the value of an expression in games
#[derive(Args)]
#[command(after_help = "\
An expression is game notation with +, - and the ordinal sum :, and with the functions cool(g, t), heat(g, t),
overheat(g, s, t), norton(g, u), conway_product(g, h), times(n, g), reduced(g), atomic_weight(g), mean(g),
temperature(g), nimber(n), periodic(n, g, …), power(a, n), floor(x), div(a, m), mod(a, m), isqrt(n) and xor(a, b).
Loopy games, such as on, over, {0|pass} and 1 & 0, have onside(g), offside(g), upsum(g, h), downsum(g, h) and degree(g).

Examples:
  cgt-census eval '{3||2|1} + ^*'
  cgt-census eval 'cool({3||2*|1*}, 1/2)'
  cgt-census eval 'over + under'
  cgt-census eval '2 + ^3' --format cgsuite")]
pub struct EvalCommand {
    /// The expression, in quotes
    #[arg(allow_hyphen_values = true)]
    expression: String,
    #[arg(long, value_enum, default_value_t = EvalFormat::Text)]
    format: EvalFormat,
    #[command(flatten)]
    pub(super) budget: BudgetFlag,
}

#[derive(Clone, Copy, ValueEnum)]
enum EvalFormat {
    /// The value's one text, as tables have it
    Text,
    /// Text to paste into CGSuite, which would take 2^3 for a power and 1*2 for a product
    Cgsuite,
}

impl EvalCommand {
    pub fn execute(self, out: &mut Stdout) -> Result<()> {
        let mut engine = Engine::with_budget(self.budget.steps);
        let value = Formula::read(&self.expression, &[])?.evaluate(&mut engine, &[])?;
        match self.format {
            EvalFormat::Text => out.line(engine.printer().loopy_text(value)?)?,
            EvalFormat::Cgsuite => out.line(engine.printer().cgsuite_text(value)?)?,
        }
        Ok(())
    }
}
