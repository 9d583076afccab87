//! The steps of a plan that need only one input.

use anyhow::Result;
use polars::prelude::{Column, DataType, Expr, Series, SortMultipleOptions, lit};

use super::Planner;
use super::relation::Frame;
use super::series::{self, RowsAtOnce, column};
use crate::query::scalar::{ColumnId, Comparison, Datum, Operation, SortOrder, Term};

/// The stack that one level of a term may need, when it is computed on one of polars' threads.
const STACK_PER_LEVEL: usize = 2 << 10;

impl Planner<'_> {
    pub(super) fn new_column(&mut self, storage: DataType) -> ColumnId {
        self.storage.push(storage);
        ColumnId(self.storage.len() - 1)
    }

    pub(super) fn add_column(
        &mut self,
        rows: &mut Frame,
        expr: Expr,
        storage: DataType,
    ) -> ColumnId {
        let id = self.new_column(storage);
        rows.change(|frame| frame.with_column(expr.alias(series::name(id))));
        rows.ids.push(id);
        id
    }

    /// The column that holds a term, which is added unless the term is one already.
    pub(super) fn compute(&mut self, rows: &mut Frame, term: &Term) -> ColumnId {
        if let Some(id) = term.as_column() {
            return id;
        }
        // DuckDB finds such a result by a join.
        rows.keeps_order &= !term.has(|operation| matches!(operation, Operation::Game(_)));
        let mut inputs = Vec::from_iter(term.columns());
        if inputs.is_empty() {
            // A constant takes its number of rows from any column.
            inputs.push(rows.ids[0]);
        }
        let kind = term.kind;
        let stack = STACK_PER_LEVEL * term.size();
        let (term, ids) = (term.clone(), inputs.clone());
        let expr = series::computed(&inputs, kind, RowsAtOnce::AnyRows, move |inputs| {
            stacker::maybe_grow(stack, 2 * stack, || evaluate_all(&term, &ids, inputs))
        });
        self.add_column(rows, expr, series::storage(kind))
    }

    /// Two columns that are to be matched or stacked must be held alike. This gives one the wider
    /// storage.
    pub(super) fn held_like(
        &mut self,
        rows: &mut Frame,
        id: ColumnId,
        other: ColumnId,
    ) -> ColumnId {
        if self.storage[id.0] == DataType::Int64 && self.storage[other.0] == DataType::Int128 {
            self.add_column(rows, column(id).cast(DataType::Int128), DataType::Int128)
        } else {
            id
        }
    }

    /// Keeps these columns alone, in this order and under new numbers.
    pub(super) fn renumber(&mut self, rows: &mut Frame, ids: &[ColumnId]) {
        let new_id = |id: &ColumnId| self.new_column(self.storage[id.0].clone());
        rows.ids = ids.iter().map(new_id).collect();
        let renamed = series::renumbered(ids, &rows.ids);
        rows.change(|frame| frame.select(renamed));
    }

    /// Each condition is computed only on the rows that pass those before it.
    pub(super) fn filter(&mut self, rows: &mut Frame, conditions: &[Term]) {
        for condition in conditions {
            let plain = self.plain_test(condition);
            let test = plain.unwrap_or_else(|| column(self.compute(rows, condition)));
            rows.change(|frame| frame.filter(test));
        }
    }

    /// A comparison of columns and constants, which cannot fail. Polars may move it, and skip whole
    /// files by it.
    fn plain_test(&self, condition: &Term) -> Option<Expr> {
        let (Operation::Compare(comparison), [left, right]) =
            (&condition.operation, &condition.operands[..])
        else {
            return None;
        };
        let storage = &self.storage[left.as_column().or(right.as_column())?.0];
        let plain = |term: &Term| match (&term.operation, storage) {
            (Operation::Column(id), _) if self.storage[id.0] == *storage => Some(column(*id)),
            (Operation::Constant(Datum::Exact(integer)), DataType::Int64) => {
                i64::try_from(*integer).ok().map(lit)
            }
            (Operation::Constant(Datum::Real(real)), _) if real.is_finite() => Some(lit(*real)),
            (Operation::Constant(Datum::Text(text)), DataType::String) => Some(lit(text.as_ref())),
            _ => None,
        };
        let left = plain(left)?;
        let right = plain(right)?;
        Some(match comparison {
            Comparison::Equal => left.eq(right),
            Comparison::Unequal => left.neq(right),
            Comparison::Less => left.lt(right),
            Comparison::AtMost => left.lt_eq(right),
            Comparison::Greater => left.gt(right),
            Comparison::AtLeast => left.gt_eq(right),
        })
    }

    pub(super) fn sort(&mut self, rows: &mut Frame, keys: &[(Term, SortOrder)]) {
        let mut columns: Vec<(ColumnId, SortOrder)> = Vec::new();
        for (term, order) in keys {
            let id = self.compute(rows, term);
            if columns.iter().all(|earlier| earlier.0 != id) {
                columns.push((id, *order));
            }
        }
        if columns.is_empty() {
            return;
        }
        let options = SortMultipleOptions::default()
            .with_order_descending_multi(columns.iter().map(|key| key.1.descending))
            .with_nulls_last_multi(columns.iter().map(|key| !key.1.nulls_first));
        let keys = Vec::from_iter(columns.iter().map(|key| column(key.0)));
        rows.change(|frame| frame.sort_by_exprs(keys, options));
        rows.keeps_order = true;
    }
}

/// `ids` are the numbers of the inputs, in increasing order.
fn evaluate_all(term: &Term, ids: &[ColumnId], inputs: &[&Series]) -> Result<Column> {
    let columns: Vec<Vec<Datum<'_>>> = inputs.iter().map(|input| series::read(input)).collect();
    let value = |row: usize| {
        term.evaluate(&|id| columns[ids.partition_point(|&other| other < id)][row].borrowed())
    };
    let values: Result<Vec<_>> = (0..columns[0].len()).map(value).collect();
    Ok(series::write(&values?, term.kind))
}
