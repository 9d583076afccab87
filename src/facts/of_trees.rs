//! The facts that need a position's whole tree, with nothing reduced.

use super::Fact;
use crate::game::Convention;

pub fn facts() -> Vec<Fact> {
    vec![
        Fact::of_tree(
            "played_outcome",
            "Who wins, by plain search of the tree.",
            |calculator, tree| {
                let outcome = calculator.engine.form_outcome(tree, Convention::Normal);
                Ok(outcome.letter())
            },
        ),
        Fact::of_tree(
            "played_with_negative",
            "Who wins the tree beside its negative, by plain search.",
            |calculator, tree| {
                let is_textbook = calculator.is_textbook();
                let forms = &mut calculator.engine.forms;
                let budget = &mut calculator.engine.values.budget;
                if !is_textbook {
                    return Ok(forms.play_beside_negative(budget, tree)?.letter());
                }
                let negative = forms.conjugate(budget, tree)?;
                let (outcome, _) = forms.play_out(budget, tree, negative, Convention::Normal)?;
                Ok(outcome.letter())
            },
        ),
    ]
}
