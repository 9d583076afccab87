//! Window functions. Each is a column of its own, computed from all rows at once.

use std::cmp::Ordering;

use anyhow::Result;

use super::Planner;
use super::groups::replace_parts;
use super::relation::Frame;
use super::series::{self, RowsAtOnce};
use crate::query::scalar::{
    Accumulator, Datum, Kind, Operation, SortOrder, Term, Window, WindowFunction,
};

impl Planner<'_> {
    /// Adds a column for each window in the terms, and rewrites them to read it.
    pub(super) fn add_windows(&mut self, rows: &mut Frame, terms: &mut [&mut Term]) {
        replace_parts(terms, Vec::new(), |part| match &part.operation {
            Operation::Window(window) => Some(self.add_window(rows, window.clone(), part)),
            _ => None,
        });
    }

    fn add_window(&mut self, rows: &mut Frame, window: Window, term: &Term) -> Term {
        let inputs = Vec::from_iter(term.operands.iter().map(|it| self.compute(rows, it)));
        let argument = term.operands[0].kind;
        let kind = term.kind;
        let expr = series::computed(&inputs, kind, RowsAtOnce::AllRows, move |inputs| {
            let columns: Vec<Vec<Datum<'_>>> =
                inputs.iter().map(|input| series::read(input)).collect();
            Ok(series::write(&evaluate(&window, argument, &columns)?, kind))
        });
        rows.keeps_order = false;
        Term::column(self.add_column(rows, expr, series::storage(kind)), kind)
    }
}

/// The columns are the operands of [`Operation::Window`].
fn evaluate<'a>(
    window: &Window,
    argument: Kind,
    columns: &[Vec<Datum<'a>>],
) -> Result<Vec<Datum<'a>>> {
    let values = &columns[0];
    let partition_keys = &columns[1..columns.len() - window.order.len()];
    let mut orders = vec![SortOrder::default(); partition_keys.len()];
    orders.extend_from_slice(&window.order);
    let mut rows: Vec<usize> = (0..values.len()).collect();
    rows.sort_by(|&a, &b| {
        let keys = columns[1..].iter().zip(&orders);
        let mut by_key = keys.map(|(key, order)| sorted(&key[a], &key[b], *order));
        by_key.find(|it| it.is_ne()).unwrap_or(Ordering::Equal)
    });
    let mut results = vec![Datum::Null; values.len()];
    for partition in rows.chunk_by(|&a, &b| partition_keys.iter().all(|key| key[a] == key[b])) {
        let own: Vec<Datum<'a>> = partition.iter().map(|&row| values[row].clone()).collect();
        let computed = of_partition(window.function, argument, own)?;
        for (&row, result) in partition.iter().zip(computed) {
            results[row] = result;
        }
    }
    Ok(results)
}

fn sorted(a: &Datum<'_>, b: &Datum<'_>, order: SortOrder) -> Ordering {
    match a.compare(b) {
        Some(ascending) if order.descending => ascending.reverse(),
        Some(ascending) => ascending,
        None if order.nulls_first => b.is_null().cmp(&a.is_null()),
        None => a.is_null().cmp(&b.is_null()),
    }
}

fn of_partition<'a>(
    function: WindowFunction,
    argument: Kind,
    values: Vec<Datum<'a>>,
) -> Result<Vec<Datum<'a>>> {
    let count = values.len();
    match function {
        WindowFunction::RowNumber => Ok((1..=count as i128).map(Datum::Exact).collect()),
        WindowFunction::Ahead(distance) => {
            let ahead = |row: usize| values.get(row.checked_add_signed(distance as isize)?);
            let value = |row: usize| ahead(row).cloned().unwrap_or(Datum::Null);
            Ok((0..count).map(value).collect())
        }
        WindowFunction::Running(aggregate) => {
            let mut so_far = Accumulator::new(aggregate.reduction);
            let next = |value: Datum<'a>| so_far.push(value).map(|()| so_far.result.clone());
            values.into_iter().map(next).collect()
        }
        WindowFunction::Whole(aggregate) => Ok(vec![aggregate.of_all(argument, values)?; count]),
    }
}
