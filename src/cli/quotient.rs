use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use serde_json::{Map, Value, json};

use super::options::{Budget, RulesetFlags};
use super::output::{Stdout, warn};
use super::sheet;
use crate::census::quotients::{self, NamedClosure, QUOTIENTS, Summary};
use crate::game::quotient::{MOST_ELEMENTS, Verdict};
use crate::game::{Engine, Outcome};

/// Prove the misère quotient of a position's followers, or of every heap up to it
#[derive(Args)]
#[command(after_help = "\
Examples:
  cgt-census quotient value '{*|0}'
  cgt-census quotient toads-and-frogs TT.F --variant jump=false
  cgt-census quotient heaps 200 --variant rule=0.77 --format json")]
pub struct Quotient {
    #[command(flatten)]
    rules: RulesetFlags,
    /// The position, in quotes if it has spaces or symbols
    #[arg(allow_hyphen_values = true)]
    position: String,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    budget: Budget,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// For reading
    Text,
    /// One object
    Json,
}

impl Quotient {
    pub fn execute(self, out: &mut Stdout) -> Result<()> {
        let game = self.rules.game()?;
        ensure!(
            QUOTIENTS.suits(&game.ruleset),
            "a scoring game has no misère quotient"
        );
        let budget = self.budget.steps;
        let position = game
            .rules
            .read(&mut Engine::with_budget(budget), &self.position)?;
        let engine = &mut Engine::with_budget(budget);
        let closure = NamedClosure::solve(&game, &mut *game.rules.solver(), engine, &position)?;
        if matches!(closure.solved.verdict, Verdict::Unknown(_)) {
            warn(format!(
                "the whole quotient was not settled, and may be finite or infinite; the search \
                 stops at the --budget of {budget} steps, at {MOST_ELEMENTS} elements, or at \
                 about 1 GB"
            ));
        }
        let mut facts = facts(&position.text, &closure);
        match self.format {
            Format::Json => Ok(out.line(format!("{:#}", Value::from(facts)))?),
            Format::Text => {
                facts.retain(|_, fact| !fact.is_null() && *fact != json!([]));
                sheet::write(&facts, out)
            }
        }
    }
}

/// Every key is there whatever the verdict.
fn facts(position: &str, closure: &NamedClosure) -> Map<String, Value> {
    let summary = Summary::of(closure);
    let facts = [
        ("position", json!(position)),
        ("generators", json!(summary.generators)),
        ("verdict", json!(summary.verdict)),
        ("elements", json!(summary.elements)),
        ("p_portion", json!(summary.p_portion)),
        ("presentation", json!(summary.presentation)),
        ("p_elements", elements_with(closure, Outcome::P)),
        ("l_elements", elements_with(closure, Outcome::L)),
        ("r_elements", elements_with(closure, Outcome::R)),
        ("witness", json!(summary.witness)),
        ("outcome_by_weight", json!(summary.outcome_by_weight)),
        ("period", json!(summary.period.map(|it| it.period))),
        ("periodic_from", json!(summary.period.map(|it| it.from))),
        ("partial_quotients", partial_quotients(closure)),
        ("images", images(closure)),
    ];
    Map::from_iter(facts.map(|(key, fact)| (key.to_owned(), fact)))
}

fn elements_with(closure: &NamedClosure, outcome: Outcome) -> Value {
    let (Verdict::Finite(monoid), Some(presentation)) =
        (&closure.solved.verdict, &closure.presentation)
    else {
        return Value::Null;
    };
    let mut elements = presentation.elements();
    elements.retain(|&element| monoid.outcomes[element] == outcome);
    elements.iter().map(|&it| presentation.name(it)).collect()
}

/// The generators at which the order grows. An infinite quotient's would show only how far the
/// search happened to go.
fn partial_quotients(closure: &NamedClosure) -> Value {
    if matches!(closure.solved.verdict, Verdict::Infinite(_)) {
        return json!([]);
    }
    let stages = closure.solved.stages.iter();
    let rows = stages.map(
        |stage| json!({"up_to": closure.names[stage.generators - 1], "elements": stage.elements}),
    );
    rows.collect()
}

fn images(closure: &NamedClosure) -> Value {
    let rows = quotients::generators(closure)
        .into_iter()
        .filter_map(|row| match row.word {
            Some(word) => Some(json!({"generator": row.name, "image": word})),
            None => Some(json!({"generator": row.name, "weight": row.image?})),
        });
    rows.collect()
}
