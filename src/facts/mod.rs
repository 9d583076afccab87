//! What can be said of one position. Each fact is declared once, and tables, `solve`, `show` and
//! `list` read that.

mod define;
mod found;
pub mod functions;
mod negation;
mod of_play;
mod of_scores;
mod of_trees;
mod of_values;
mod selection;
mod usual;
mod writer;

use std::sync::LazyLock;

use anyhow::{Context, Result};

pub use found::Found;
pub use of_play::SEARCHED_OUTCOME;
pub use selection::Selection;
pub use usual::{USUAL, UsualFacts};
pub use writer::{FactWriter, in_column};

use crate::game::{Calculator, Form, Value};
use crate::input::find_named;
use crate::solve::{Play, Scores, Solution};
use crate::store::{Field, Rows, Scalar};
use found::FactType;
use of_play::Question;

static ALL: LazyLock<Vec<Fact>> = LazyLock::new(|| {
    [
        of_values::facts(),
        of_trees::facts(),
        of_play::facts(),
        of_scores::facts(),
    ]
    .into_iter()
    .flatten()
    .collect()
});

pub struct Fact {
    pub field: Field,
    from: FoundFrom,
}

type Find<Subject> = Box<dyn Fn(&mut Calculator, Subject) -> Result<Found> + Send + Sync>;
type AppendScore = Box<dyn Fn(&Scores, &mut Rows<'_>) + Send + Sync>;

/// What a fact is found from. A table solves only what its own facts need.
enum FoundFrom {
    /// It is then found once for each distinct value.
    Value(Find<Value>),
    Tree(Find<Form>),
    Play(Question),
    /// Scoring a row takes less time than writing it, so its cell is appended directly.
    Scores {
        find: Box<dyn Fn(&Scores) -> Found + Send + Sync>,
        append: AppendScore,
    },
}

impl Fact {
    /// The column's type follows from what `find` gives.
    fn of_value<T: FactType>(
        name: &'static str,
        meaning: &'static str,
        find: impl Fn(&mut Calculator, Value) -> Result<T> + Send + Sync + 'static,
    ) -> Fact {
        let find = Box::new(move |calculator: &mut Calculator, g| find(calculator, g)?.found());
        Fact {
            field: T::field(name, meaning),
            from: FoundFrom::Value(find),
        }
    }

    fn of_tree<T: FactType>(
        name: &'static str,
        meaning: &'static str,
        find: impl Fn(&mut Calculator, Form) -> Result<T> + Send + Sync + 'static,
    ) -> Fact {
        let find = Box::new(move |calculator: &mut Calculator, g| find(calculator, g)?.found());
        Fact {
            field: T::field(name, meaning),
            from: FoundFrom::Tree(find),
        }
    }

    fn of_scores<T: FactType + Into<Found> + Scalar>(
        name: &'static str,
        meaning: &'static str,
        find: impl Fn(&Scores) -> T + Copy + Send + Sync + 'static,
    ) -> Fact {
        let from = FoundFrom::Scores {
            find: Box::new(move |scores| find(scores).into()),
            append: Box::new(move |scores, rows| rows.append(Some(find(scores)))),
        };
        Fact {
            field: T::field(name, meaning),
            from,
        }
    }

    fn text_of_scores(
        name: &'static str,
        meaning: &'static str,
        find: impl Fn(&Scores) -> &str + Copy + Send + Sync + 'static,
    ) -> Fact {
        let from = FoundFrom::Scores {
            find: Box::new(move |scores| Found::Text(find(scores).into())),
            append: Box::new(move |scores, rows| rows.append_shared_text(find(scores))),
        };
        Fact {
            field: <&str>::field(name, meaning),
            from,
        }
    }

    pub fn all() -> &'static [Fact] {
        &ALL
    }

    /// The fact of games that are won in this way, or a message that offers the nearest name.
    pub fn named(name: &str, play: Play) -> Result<&'static Fact, String> {
        let facts = ALL.iter().filter(|fact| fact.play() == play);
        let within = if play == Play::Scored {
            " for a scoring game"
        } else {
            ""
        };
        find_named(
            facts.map(|fact| (&fact.field.name, fact)),
            name,
            "fact",
            within,
        )
    }

    pub fn all_built_in(names: &[&str], play: Play) -> Vec<&'static Fact> {
        Vec::from_iter(names.iter().map(|name| Fact::built_in(name, play)))
    }

    /// A fact that the program itself names.
    pub fn built_in(name: &str, play: Play) -> &'static Fact {
        Fact::named(name, play).expect("the program names only facts that it declares")
    }

    fn play(&self) -> Play {
        match self.from {
            FoundFrom::Value(_) | FoundFrom::Tree(_) | FoundFrom::Play(_) => Play::LastMove,
            FoundFrom::Scores { .. } => Play::Scored,
        }
    }

    pub fn follows_from_value(&self) -> bool {
        matches!(self.from, FoundFrom::Value(_))
    }

    /// What it is found from, in words.
    pub fn needs(&self) -> &'static str {
        match self.from {
            FoundFrom::Value(_) => "the value",
            FoundFrom::Tree(_) | FoundFrom::Play(Question::DeadEnding) => "the whole tree",
            FoundFrom::Play(_) => "a search",
            FoundFrom::Scores { .. } => "the score",
        }
    }

    #[inline]
    pub fn find(&self, calculator: &mut Calculator, solution: &Solution) -> Result<Found> {
        let found = match (&self.from, solution) {
            (FoundFrom::Value(find), Solution::Played(played)) => {
                played.value.map(|value| find(calculator, value))
            }
            (FoundFrom::Tree(find), Solution::Played(played)) => {
                played.tree.map(|tree| find(calculator, tree))
            }
            (FoundFrom::Play(question), Solution::Played(played)) => {
                question.answer(played).map(Ok)
            }
            (FoundFrom::Scores { find, .. }, Solution::Scored(scores)) => Some(Ok(find(scores))),
            _ => None,
        };
        found.with_context(|| format!("\"{}\" needs {}", self.field.name, self.needs()))?
    }
}
