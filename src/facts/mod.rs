//! What can be said of one position. Each fact is declared once, and tables, `solve`, `show` and
//! `list` read that.

mod define;
mod fact;
mod found;
pub mod functions;
mod negation;
mod objective;
mod of_loops;
mod of_play;
mod of_scores;
mod of_trees;
mod of_values;
mod selection;
mod writer;

use std::sync::LazyLock;

use anyhow::Result;

use crate::input::find_named;
use crate::solve::Play;
use fact::{FoundFrom, Question};

pub use fact::Fact;
pub use found::Found;
pub use objective::Assessed;
pub use of_loops::{LOOPY, OF_IMPARTIAL_GAMES};
pub use selection::Selection;
pub use writer::{FactWriter, in_column};

/// The facts that are given wherever a value is.
pub const USUAL: [&str; 6] = [
    "value",
    "outcome",
    "temperature",
    "mean",
    "left_stop",
    "right_stop",
];

/// The same column as `outcome`, for a table that has no values.
pub static SEARCHED_OUTCOME: LazyLock<Fact> = LazyLock::new(|| Fact {
    field: Fact::built_in("outcome", Play::LastMove).field.clone(),
    from: FoundFrom::Play(Question::Outcome),
});

static ALL: LazyLock<Vec<Fact>> = LazyLock::new(|| {
    let mut all = of_values::facts();
    all.extend(of_loops::facts());
    all.extend(of_trees::facts());
    all.extend(of_play::facts());
    all.extend(of_scores::facts());
    all
});

impl Fact {
    pub fn all() -> &'static [Fact] {
        &ALL
    }

    /// The fact of games that are won in this way, or a message that offers the nearest name.
    pub fn named(name: &str, play: Play) -> Result<&'static Fact, String> {
        let facts = ALL.iter().filter(|fact| fact.play() == play);
        let by_name = facts.map(|fact| (&fact.field.name, fact));
        let within = match play {
            Play::Scored => " for a scoring game",
            Play::LastMove => "",
        };
        find_named(by_name, name, "fact", within)
    }

    pub fn all_built_in(names: &[&str], play: Play) -> Vec<&'static Fact> {
        Vec::from_iter(names.iter().map(|name| Fact::built_in(name, play)))
    }

    /// A fact that the program itself names.
    pub fn built_in(name: &str, play: Play) -> &'static Fact {
        let is_it = |fact: &&Fact| fact.field.name == name && fact.play() == play;
        ALL.iter()
            .find(is_it)
            .expect("the program names only facts that it declares")
    }
}
