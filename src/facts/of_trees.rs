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
                let negative = calculator.engine.conjugate(tree)?;
                Ok(calculator
                    .engine
                    .play_out(tree, negative, Convention::Normal)?
                    .0
                    .letter())
            },
        ),
        Fact::of_tree(
            "misere_outcome",
            "Who wins the unreduced tree when the last mover loses.",
            |calculator, tree| {
                Ok(calculator
                    .engine
                    .form_outcome(tree, Convention::Misere)
                    .letter())
            },
        ),
        Fact::of_tree(
            "dead_ending",
            "Whether a player who has no move never gets one again.",
            |calculator, tree| Ok(calculator.engine.properties(tree).dead_ending),
        ),
    ]
}
