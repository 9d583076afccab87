//! A position of any ruleset, and what solving it gives.

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{LoopySolution, LoopyWanted};
use crate::boards::graph::GraphMeasures;
use crate::game::{Engine, Form, Outcome, Value};
use crate::settings::Setting;

/// The parts of a disjunctive sum. Most positions have one.
pub type Terms<T> = SmallVec<[T; 1]>;

/// A position in its own ruleset's type, with what a table says of it.
#[derive(Clone)]
pub struct Position {
    /// For output only: what is computed comes from the terms.
    pub text: String,
    /// A script gives no size to a position that is listed.
    pub size: Option<i64>,
    /// The variant keys that the position fixes by itself. A sum of boards has no height or width.
    pub dimensions: Vec<(&'static str, Option<i64>)>,
    /// Absent unless it was read as a graph.
    pub graph: Option<GraphMeasures>,
    /// One for each of its ruleset's [own columns](super::AnyRuleset::own_columns). A sum has nulls.
    pub cells: Vec<Option<Setting>>,
    terms: Arc<dyn Any + Send + Sync>,
    /// The places of the terms that go on with the long row of the term before.
    pub(super) seams: Vec<usize>,
    is_sum: bool,
}

impl Position {
    pub fn new<T: Send + Sync + 'static>(
        terms: Terms<T>,
        text: String,
        size: Option<i64>,
    ) -> Position {
        Position::with_seams(terms, Vec::new(), text, size)
    }

    pub(super) fn with_seams<T: Send + Sync + 'static>(
        terms: Terms<T>,
        seams: Vec<usize>,
        text: String,
        size: Option<i64>,
    ) -> Position {
        Position {
            text,
            size,
            dimensions: Vec::new(),
            graph: None,
            cells: Vec::new(),
            is_sum: terms.len() > seams.len() + 1,
            seams,
            terms: Arc::new(terms),
        }
    }

    /// `T` must be the term type of the position's ruleset, which the plan has checked. A long row
    /// is several terms.
    pub fn terms<T: 'static>(&self) -> &[T] {
        self.terms
            .downcast_ref::<Terms<T>>()
            .expect("the position is of another ruleset")
    }

    /// Whether it is written as a sum.
    pub fn is_sum(&self) -> bool {
        self.is_sum
    }
}

/// Names the position at which some work failed.
#[derive(Debug, thiserror::Error)]
#[error("in the position \"{}\"", self.0.chars().take(80).collect::<String>())]
pub struct AtPosition(pub String);

/// All that the facts of a position are read from.
pub enum Solution {
    Played(Played),
    Loopy(LoopySolution),
    Scored(Scores),
}

/// What is to be found of a position that is won by who moves last.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Wanted {
    pub value: bool,
    pub tree: bool,
    pub outcome: bool,
    pub misere_outcome: bool,
    pub dead_ending: bool,
    pub winning_moves: bool,
    /// If this is asked, nothing else is.
    pub loopy: Option<LoopyWanted>,
}

impl Wanted {
    pub const VALUE: Wanted = Wanted {
        value: true,
        tree: false,
        outcome: false,
        misere_outcome: false,
        dead_ending: false,
        winning_moves: false,
        loopy: None,
    };
}

/// Each is there if it was wanted.
#[derive(Clone, Copy, Default)]
pub struct Played {
    pub value: Option<Value>,
    pub tree: Option<Form>,
    pub outcome: Option<Outcome>,
    pub misere_outcome: Option<Outcome>,
    pub dead_ending: Option<bool>,
    /// It is absent too if the game is not impartial.
    pub winning_moves: Option<u32>,
    pub graph: Option<GraphMeasures>,
}

impl Played {
    pub fn of_value(value: Value) -> Played {
        Played {
            value: Some(value),
            ..Played::default()
        }
    }

    /// With all that can be read off the tree.
    pub fn with_tree(self, engine: &Engine, tree: Form) -> Played {
        let properties = engine.forms.properties(tree);
        Played {
            tree: Some(tree),
            outcome: Some(properties.normal),
            misere_outcome: Some(properties.misere),
            dead_ending: Some(properties.dead_ending),
            ..self
        }
    }
}

impl Solution {
    pub fn with_graph(self, graph: Option<GraphMeasures>) -> Solution {
        match self {
            Solution::Played(played) => Solution::Played(Played { graph, ..played }),
            other => other,
        }
    }
}

impl From<Value> for Solution {
    fn from(value: Value) -> Solution {
        Solution::Played(Played::of_value(value))
    }
}

/// A scoring position, played alone and beside its negative.
pub struct Scores {
    pub alone: i64,
    pub with_negative: i64,
    pub pairs_off: bool,
    pub signature: Rc<str>,
}
