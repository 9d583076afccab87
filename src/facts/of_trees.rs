//! The facts that need a position's whole tree, with nothing reduced.

use super::Fact;
use crate::game::Convention;

pub fn facts() -> Vec<Fact> {
    vec![
        Fact::of_tree(
            "played_outcome",
            "Who wins, by plain search of the tree.",
            |calculator, tree| {
                Ok(calculator
                    .engine
                    .form_outcome(tree, Convention::Normal)
                    .letter())
            },
        ),
        Fact::of_tree(
            "played_with_negative",
            "Who wins the tree beside its negative, by plain search.",
            |calculator, tree| {
                let is_textbook = calculator.is_textbook();
                let engine = &mut calculator.engine;
                if !is_textbook {
                    return Ok(engine
                        .forms
                        .play_beside_negative(&mut engine.values.budget, tree)?
                        .letter());
                }
                let negative = engine.conjugate(tree)?;
                let (outcome, _) = engine.forms.play_out(
                    &mut engine.values.budget,
                    tree,
                    negative,
                    Convention::Normal,
                )?;
                Ok(outcome.letter())
            },
        ),
    ]
}
