//! Joins, and where each condition on them is tested.

use anyhow::{Context, Result};
use polars::prelude::{Expr, JoinArgs, JoinCoalesce, JoinType};

use super::Planner;
use super::relation::Frame;
use super::series::column;
use crate::query::scalar::{ColumnId, Comparison, Operation, Term};

/// A tree of joins that has not yet been given the conditions of `WHERE`.
pub enum JoinTree {
    Rows(Box<Frame>),
    Join(Box<Join>),
}

pub struct Join {
    kind: JoinType,
    left: JoinTree,
    right: JoinTree,
    on: Vec<Term>,
}

impl JoinTree {
    pub fn join(kind: JoinType, left: JoinTree, right: JoinTree, on: Vec<Term>) -> JoinTree {
        JoinTree::Join(Box::new(Join {
            kind,
            left,
            right,
            on,
        }))
    }

    fn has(&self, id: ColumnId) -> bool {
        match self {
            JoinTree::Rows(rows) => rows.ids.contains(&id),
            JoinTree::Join(join) => join.left.has(id) || join.right.has(id),
        }
    }

    pub fn covers(&self, term: &Term) -> bool {
        term.columns().into_iter().all(|id| self.has(id))
    }
}

/// Whether a null key matches another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nulls {
    Differ,
    Match,
}

/// The join that keeps the rows with a match, or if `negated` those without one.
pub fn filtering_join(negated: bool) -> JoinType {
    match negated {
        true => JoinType::Anti,
        false => JoinType::Semi,
    }
}

/// A condition as two terms that must be equal, one of each side. One about a single side must
/// equal `TRUE`.
pub fn as_keys(condition: &Term, left: &Frame, right: &Frame) -> Option<[Term; 2]> {
    match (&condition.operation, &condition.operands[..]) {
        _ if left.covers(condition) => Some([condition.clone(), Term::truth(true)]),
        _ if right.covers(condition) => Some([Term::truth(true), condition.clone()]),
        (Operation::Compare(Comparison::Equal), [a, b]) => [[a, b], [b, a]]
            .into_iter()
            .find(|[of_left, of_right]| left.covers(of_left) && right.covers(of_right))
            .map(|keys| keys.map(Term::clone)),
        _ => None,
    }
}

impl Planner<'_> {
    /// The rows of a source that meet the conditions. Each is tested as early as leaves the answer
    /// unchanged.
    pub(super) fn rows_where(
        &mut self,
        source: JoinTree,
        mut conditions: Vec<Term>,
    ) -> Result<Frame> {
        let Join {
            kind,
            left,
            right,
            mut on,
        } = match source {
            JoinTree::Join(join) => *join,
            JoinTree::Rows(mut rows) => {
                self.filter(&mut rows, &conditions);
                return Ok(*rows);
            }
        };
        let is_inner = kind == JoinType::Inner;
        if is_inner {
            conditions.splice(0..0, on.drain(..));
        }
        // What could fail on a row that the join leaves out is tested afterwards, as is a side that
        // it may fill with nulls.
        let is_of_one_side = |condition: &Term| left.covers(condition) || right.covers(condition);
        let is_risky = |condition: &mut Term| condition.can_fail() && is_of_one_side(condition);
        let risky = Vec::from_iter(conditions.extract_if(.., is_risky));
        let mut take_those_of = |side: &JoinTree, may_be_filled: bool| {
            Vec::from_iter(conditions.extract_if(.., |it| !may_be_filled && side.covers(it)))
        };
        let of_left = take_those_of(&left, matches!(kind, JoinType::Right | JoinType::Full));
        let of_right = take_those_of(&right, matches!(kind, JoinType::Left | JoinType::Full));
        let left = self.rows_where(left, of_left)?;
        let right = self.rows_where(right, of_right)?;

        if is_inner {
            on.extend(conditions.extract_if(.., |it| as_keys(it, &left, &right).is_some()));
        }
        let keys = on.iter().map(|condition| as_keys(condition, &left, &right));
        let keys: Option<Vec<[Term; 2]>> = keys.collect();
        let keys = keys.context("the ON of this join may only equate columns of the two tables")?;
        let mut rows = self.join(kind, left, right, &keys, Nulls::Differ);
        self.filter(&mut rows, &[conditions, risky].concat());
        Ok(rows)
    }

    /// With no keys, every row matches every other.
    pub(super) fn join(
        &mut self,
        kind: JoinType,
        mut left: Frame,
        mut right: Frame,
        keys: &[[Term; 2]],
        nulls: Nulls,
    ) -> Frame {
        let always = [[Term::truth(true), Term::truth(true)]];
        let (kind, keys) = match kind {
            JoinType::Inner if keys.is_empty() => (JoinType::Cross, keys),
            _ if keys.is_empty() => (kind, &always[..]),
            _ => (kind, keys),
        };
        let mut left_keys: Vec<Expr> = Vec::new();
        let mut right_keys: Vec<Expr> = Vec::new();
        for [of_left, of_right] in keys {
            let of_left = self.compute(&mut left, of_left);
            let of_right = self.compute(&mut right, of_right);
            let of_left = self.held_like(&mut left, of_left, of_right);
            let of_right = self.held_like(&mut right, of_right, of_left);
            left_keys.push(self.unrepeated_key(&mut left, of_left, &left_keys));
            right_keys.push(self.unrepeated_key(&mut right, of_right, &right_keys));
        }
        if !matches!(kind, JoinType::Semi | JoinType::Anti) {
            left.ids.extend(right.ids);
        }
        let arguments = JoinArgs {
            nulls_equal: nulls == Nulls::Match,
            coalesce: JoinCoalesce::KeepColumns,
            ..JoinArgs::new(kind)
        };
        left.change(|frame| frame.join(right.frame, left_keys, right_keys, arguments));
        left.keeps_order = false;
        left.reads += right.reads;
        left
    }

    /// Polars refuses a column that is a key twice, so the second time it gets a copy.
    fn unrepeated_key(&mut self, rows: &mut Frame, id: ColumnId, earlier: &[Expr]) -> Expr {
        if !earlier.contains(&column(id)) {
            return column(id);
        }
        column(self.add_column(rows, column(id), self.storage[id.0].clone()))
    }
}
