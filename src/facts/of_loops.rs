//! The facts of games that may go on for ever: the columns of the census `loopy`, and what can be
//! said of a loopy value.

use std::sync::LazyLock;

use anyhow::{Context, Result};

use super::fact::{FoundFrom, LoopyQuestion};
use super::{Fact, Found};
use crate::game::loopy::LoopyValue;
use crate::game::{Calculator, Error, Value};
use crate::input::find_named;
use crate::solve::Play;
use crate::store::{Field, Holds, Type};

/// The columns that only an impartial game has.
pub const OF_IMPARTIAL_GAMES: [&str; 2] = ["grundy", "remoteness"];

/// `conjecture` knows these columns of a stored table by their names and meanings.
pub static LOOPY: LazyLock<[Fact; 6]> = LazyLock::new(|| {
    let fact = |name, meaning, kind, question| Fact {
        field: Field::new(name, meaning, kind).holding(match question {
            LoopyQuestion::Onside | LoopyQuestion::Offside => Holds::Values,
            _ => Holds::Plain,
        }),
        from: FoundFrom::Loopy(question),
    };
    [
        fact(
            "outcome",
            "The result if Left starts, then if Right starts: L or R wins, D is a draw, and ? is unknown.",
            Type::Text,
            LoopyQuestion::Outcome,
        ),
        fact(
            "kind",
            "The kind of the value: loop_free, stopper, sided, or unresolved if a side was not found.",
            Type::Text,
            LoopyQuestion::Kind,
        ),
        fact(
            "onside",
            "The stopper that stands for it in sums if draws count for Left. Null if it was not found.",
            Type::Text,
            LoopyQuestion::Onside,
        ),
        fact(
            "offside",
            "The stopper that stands for it in sums if draws count for Right. Null if it was not found.",
            Type::Text,
            LoopyQuestion::Offside,
        ),
        fact(
            "grundy",
            "In an impartial game, the Nim heap that it equals, or else inf(…) with those that its options equal. \
             Null if it is unknown.",
            Type::Text,
            LoopyQuestion::Grundy,
        ),
        fact(
            "remoteness",
            "In an impartial game, the length of play when the winner hurries and the loser delays. \
             Null for a draw, or if it is unknown.",
            Type::Integer,
            LoopyQuestion::Remoteness,
        ),
    ]
});

/// The facts of a value that tell something only if it is loopy.
pub fn facts() -> Vec<Fact> {
    vec![
        Fact::of_value(
            "kind",
            "The kind of the value: loop_free for a short game, or else stopper or sided.",
            |_, g| Ok(LoopyValue::from(g).kind()),
        ),
        Fact::of_value(
            "onside",
            "The stopper that stands for the value if draws count for Left. A short game is its own.",
            |_, g| Ok(g),
        ),
        Fact::of_value(
            "offside",
            "The stopper that stands for the value if draws count for Right. A short game is its own.",
            |_, g| Ok(g),
        ),
        Fact::of_value(
            "degree",
            "The onside of a stopper less itself. That of a short game is 0.",
            |_, _| Ok(Value::ZERO),
        ),
    ]
}

impl Fact {
    /// A loopy table has no facts but its own.
    pub fn named_for_loopy_table(name: &str) -> Result<&'static Fact, String> {
        let by_name = LOOPY.iter().map(|fact| (&fact.field.name, fact));
        find_named(by_name, name, "fact", " for a loopy table").map_err(
            |unknown| match Fact::named(name, Play::LastMove) {
                Ok(_) => format!(
                    "\"{name}\" is a column only of tables of short games, and not of a loopy one"
                ),
                Err(_) => unknown,
            },
        )
    }

    /// This fact of a value, which may be loopy.
    #[inline]
    pub fn find_of_value(&self, calculator: &mut Calculator, g: LoopyValue) -> Result<Found> {
        match g.as_short() {
            Some(short) => self.find(calculator, &short.into()),
            None => self.of_loopy_value(calculator, g),
        }
    }

    fn of_loopy_value(&self, calculator: &mut Calculator, g: LoopyValue) -> Result<Found> {
        let mut loopy = calculator.engine.loopy();
        Ok(match &*self.field.name {
            "value" => Found::Game(g),
            "kind" => Found::Word(g.kind()),
            "onside" => Found::Game(g.onside.into()),
            "offside" => Found::Game(g.offside.into()),
            "degree" => Found::Game(loopy.degree(g)?),
            "negative" => Found::Game(loopy.negative(g)?),
            "doubled" => Found::Game(loopy.add(g, g)?),
            "self_negative" => Found::Flag(loopy.negative(g)? == g),
            "relation_to_zero" => Found::Word(loopy.compare(g, Value::ZERO.into())?.symbol()),
            "is_number" | "is_nimber" => Found::Flag(false),
            "nim_value" => Found::Nothing,
            "outcome" => {
                let outcome = loopy.outcome(g);
                Found::Word(
                    outcome
                        .as_decided()
                        .map_or(outcome.letters(), |it| it.letter()),
                )
            }
            _ => {
                let text = calculator.engine.printer().loopy_text(g)?;
                return Err(Error::NotShort).with_context(|| format!("of {text:.80}"));
            }
        })
    }
}
