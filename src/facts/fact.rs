//! One fact: its column, and what it is found from.

use anyhow::{Context, Result};

use super::found::{FactType, Found};
use crate::game::loopy::Stopper;
use crate::game::{Calculator, Form, Outcome, Value};
use crate::solve::{LoopySolution, Play, Played, Scores, Solution};
use crate::store::{Field, Rows, Scalar};

pub struct Fact {
    pub field: Field,
    pub(super) from: FoundFrom,
}

pub(super) type Find<Subject> =
    Box<dyn Fn(&mut Calculator, Subject) -> Result<Found> + Send + Sync>;

pub(super) type AppendScore = Box<dyn Fn(&Scores, &mut Rows<'_>) + Send + Sync>;

/// What a fact is found from. A table solves only what its own facts need.
pub(super) enum FoundFrom {
    /// It is then found once for each distinct value.
    Value(Find<Value>),
    Tree(Find<Form>),
    Play(Question),
    Loopy(LoopyQuestion),
    /// Scoring a row takes less time than writing it, so its cell is appended directly.
    Scores {
        find: Box<dyn Fn(&Scores) -> Found + Send + Sync>,
        append: AppendScore,
    },
}

impl Fact {
    /// The column's type follows from what `find` gives.
    pub(super) fn of_value<T: FactType>(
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

    pub(super) fn of_tree<T: FactType>(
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

    pub(super) fn of_scores<T: FactType + Into<Found> + Scalar>(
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

    pub(super) fn text_of_scores(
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

    pub(super) fn play(&self) -> Play {
        match self.from {
            FoundFrom::Scores { .. } => Play::Scored,
            _ => Play::LastMove,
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
            FoundFrom::Play(Question::WinningMoves) => "the options' values",
            FoundFrom::Play(Question::Edges | Question::MaxDegree) => "a graph",
            FoundFrom::Play(_) => "a search",
            FoundFrom::Loopy(_) => "the graph of moves",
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
            (FoundFrom::Loopy(question), Solution::Loopy(solution)) => {
                Some(Ok(question.answer(solution)))
            }
            (FoundFrom::Scores { find, .. }, Solution::Scored(scores)) => Some(Ok(find(scores))),
            _ => None,
        };
        found.with_context(|| format!("\"{}\" needs {}", self.field.name, self.needs()))?
    }
}

#[derive(Clone, Copy)]
pub enum Question {
    Outcome,
    MisereOutcome,
    DeadEnding,
    WinningMoves,
    Edges,
    MaxDegree,
}

impl Question {
    /// `None` if it was not asked.
    pub fn answer(self, played: &Played) -> Option<Found> {
        let letter = |outcome: Outcome| Found::Word(outcome.letter());
        let count =
            |count: Option<u32>| count.map_or(Found::Nothing, |it| Found::Integer(it.into()));
        match self {
            Question::Outcome => played.outcome.map(letter),
            Question::MisereOutcome => played.misere_outcome.map(letter),
            Question::DeadEnding => played.dead_ending.map(Found::Flag),
            Question::WinningMoves => Some(count(played.winning_moves)),
            Question::Edges => Some(count(played.graph.map(|it| it.edges))),
            Question::MaxDegree => Some(count(played.graph.map(|it| it.max_degree))),
        }
    }
}

#[derive(Clone, Copy)]
pub enum LoopyQuestion {
    Outcome,
    Kind,
    Onside,
    Offside,
    Grundy,
    Remoteness,
}

impl LoopyQuestion {
    fn answer(self, solution: &LoopySolution) -> Found {
        let side = |side: Option<Stopper>| side.map(|it| Found::Game(it.into()));
        let found = match self {
            LoopyQuestion::Outcome => Some(Found::Word(solution.outcome.letters())),
            LoopyQuestion::Kind => Some(Found::Word(solution.sides.kind())),
            LoopyQuestion::Onside => side(solution.sides.onside),
            LoopyQuestion::Offside => side(solution.sides.offside),
            LoopyQuestion::Grundy => solution
                .grundy
                .as_ref()
                .map(|it| Found::Text(it.to_string().into())),
            LoopyQuestion::Remoteness => solution.remoteness.map(|it| Found::Integer(it.into())),
        };
        found.unwrap_or(Found::Nothing)
    }
}
