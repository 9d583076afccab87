//! The facts that need neither a value nor, as a rule, the whole tree.

use std::sync::LazyLock;

use super::{Fact, Found, FoundFrom};
use crate::game::Outcome;
use crate::solve::Played;
use crate::store::{Field, Type};

#[derive(Clone, Copy)]
pub enum Question {
    Outcome,
    MisereOutcome,
    DeadEnding,
}

impl Question {
    /// `None` if it was not asked.
    pub fn answer(self, played: &Played) -> Option<Found> {
        let letter = |outcome: Outcome| Found::Word(outcome.letter());
        match self {
            Question::Outcome => played.outcome.map(letter),
            Question::MisereOutcome => played.misere_outcome.map(letter),
            Question::DeadEnding => played.dead_ending.map(Found::Flag),
        }
    }
}

fn fact(name: &'static str, meaning: &'static str, kind: Type, question: Question) -> Fact {
    Fact {
        field: Field::new(name, meaning, kind),
        from: FoundFrom::Play(question),
    }
}

/// The same column as `outcome`, for a table that has no values.
pub static SEARCHED_OUTCOME: LazyLock<Fact> = LazyLock::new(|| Fact {
    field: Fact::built_in("outcome", super::Play::LastMove)
        .field
        .clone(),
    from: FoundFrom::Play(Question::Outcome),
});

pub fn facts() -> Vec<Fact> {
    vec![
        fact(
            "misere_outcome",
            "Who wins the unreduced tree when the last mover loses.",
            Type::Text,
            Question::MisereOutcome,
        ),
        fact(
            "dead_ending",
            "Whether a player who has no move never gets one again.",
            Type::Bool,
            Question::DeadEnding,
        ),
    ]
}
