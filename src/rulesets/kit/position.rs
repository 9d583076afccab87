//! A position of any ruleset, and what solving it gives.

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::game::{Form, Value};

/// The parts of a disjunctive sum. Most positions have one.
pub type Terms<T> = SmallVec<[T; 1]>;

/// A position in its own ruleset's type, with what a table says of it.
#[derive(Clone)]
pub struct Position {
    /// For output only: what is computed comes from the terms.
    pub text: String,
    pub size: i64,
    /// The variant keys that the position fixes by itself. A sum of boards has no height or width.
    pub dimensions: Vec<(&'static str, Option<i64>)>,
    terms: Arc<dyn Any + Send + Sync>,
    is_sum: bool,
}

impl Position {
    pub fn new<T: Send + Sync + 'static>(terms: Terms<T>, text: String, size: i64) -> Position {
        Position {
            text,
            size,
            dimensions: Vec::new(),
            is_sum: terms.len() > 1,
            terms: Arc::new(terms),
        }
    }

    /// `T` must be the term type of the position's ruleset, which the plan has checked.
    pub fn terms<T: 'static>(&self) -> &[T] {
        self.terms
            .downcast_ref::<Terms<T>>()
            .expect("the position is of another ruleset")
    }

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
    /// The tree is there if it was asked for.
    Valued {
        value: Value,
        tree: Option<Form>,
    },
    Scored(Scores),
}

/// A scoring position, played alone and beside its negative.
pub struct Scores {
    pub alone: i64,
    pub with_negative: i64,
    pub pairs_off: bool,
    pub signature: Rc<str>,
}
