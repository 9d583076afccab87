//! `GROUP BY`. Polars keeps running counts, sums and extremes; the other aggregates get each
//! group's values as a list.

use polars::prelude::{DataType, Expr, len};

use super::Planner;
use super::relation::Frame;
use super::series::{self, RowsAtOnce, column};
use crate::query::scalar::{
    Aggregate, Arithmetic, ColumnId, Comparison, Datum, Kind, Operation, Term,
};
use crate::query::syntax::Reduction;

/// Replaces each outermost part of a term that has a replacement.
pub fn substitute(term: &mut Term, replacements: &[(Term, Term)]) {
    match replacements.iter().find(|(old, _)| old == term) {
        Some((_, new)) => *term = new.clone(),
        None => {
            for operand in &mut term.operands {
                substitute(operand, replacements);
            }
        }
    }
}

/// The same, after `make` has been asked for a replacement of each part that has none yet.
pub fn replace_parts(
    terms: &mut [&mut Term],
    mut replacements: Vec<(Term, Term)>,
    mut make: impl FnMut(&Term) -> Option<Term>,
) {
    for term in terms.iter() {
        term.each_part(&mut |part| {
            if replacements.iter().all(|known| known.0 != *part) {
                replacements.extend(make(part).map(|new| (part.clone(), new)));
            }
        });
    }
    for term in terms {
        substitute(term, &replacements);
    }
}

/// The columns that the grouping step is to make.
struct Grouping<'p, 'a> {
    planner: &'p mut Planner<'a>,
    rows: Frame,
    reductions: Vec<(ColumnId, Expr)>,
    /// The columns that are made afterwards, each from a list.
    from_lists: Vec<(ColumnId, Expr)>,
}

impl Planner<'_> {
    /// One row for each group. The terms are rewritten to read its keys and aggregates; other
    /// columns are left in them.
    pub(super) fn group(
        &mut self,
        mut rows: Frame,
        keys: &[Term],
        terms: &mut [&mut Term],
    ) -> Frame {
        let mut replacements: Vec<(Term, Term)> = Vec::new();
        let mut ids = Vec::new();
        for key in keys {
            if replacements.iter().all(|known| known.0 != *key) {
                let id = self.compute(&mut rows, key);
                replacements.push((key.clone(), Term::column(id, key.kind)));
                ids.push(id);
            }
        }
        let by: Vec<Expr> = ids.iter().copied().map(column).collect();

        let mut grouping = Grouping {
            planner: self,
            rows,
            reductions: Vec::new(),
            from_lists: Vec::new(),
        };
        replace_parts(terms, replacements, |part| match part.operation {
            Operation::Aggregate(it) => Some(grouping.aggregate(it, &part.operands[0], part.kind)),
            _ => None,
        });
        if by.is_empty() && grouping.reductions.is_empty() {
            grouping.count(len());
        }

        let Grouping {
            mut rows,
            reductions,
            from_lists,
            ..
        } = grouping;
        ids.extend(reductions.iter().chain(&from_lists).map(|made| made.0));
        let named = |made: Vec<(ColumnId, Expr)>| {
            let made = made.into_iter();
            Vec::from_iter(made.map(|(id, expr)| expr.alias(series::name(id))))
        };
        rows.change(|frame| match by.is_empty() {
            true => frame.select(named(reductions)),
            false => frame.group_by(by).agg(named(reductions)),
        });
        if !from_lists.is_empty() {
            rows.change(|frame| frame.with_columns(named(from_lists)));
        }
        ids.retain(|id| !self.storage[id.0].is_list());
        rows.ids = ids;
        rows.keeps_order = false;
        rows
    }
}

impl Grouping<'_, '_> {
    /// The aggregate, as a term of the grouped rows.
    fn aggregate(&mut self, aggregate: Aggregate, argument: &Term, kind: Kind) -> Term {
        let is_never_null = argument.as_constant().is_some_and(|it| !it.is_null());
        if aggregate == Aggregate::COUNT && is_never_null {
            return self.count(len());
        }
        let id = self.planner.compute(&mut self.rows, argument);
        match (aggregate.reduction, aggregate.distinct) {
            (Reduction::Count, false) => self.count(column(id).count()),
            (Reduction::Count, true) => {
                let with_null = self.count(column(id).n_unique());
                let has_null = positive(self.count(column(id).null_count()));
                arithmetic(Arithmetic::Subtract, kind, with_null, has_null.cast(kind))
            }
            (Reduction::Min, _) => self.extreme(id, kind, Expr::min),
            (Reduction::Max, _) => self.extreme(id, kind, Expr::max),
            (Reduction::Sum, false) if kind != Kind::Big => self
                .sum(id, kind)
                .only_where(positive(self.count(column(id).count()))),
            (Reduction::Average, false) => {
                let count = self.count(column(id).count());
                let sum = self.sum(id, argument.kind.of_a_sum()).cast(kind);
                arithmetic(Arithmetic::Divide, kind, sum, count.clone().cast(kind))
                    .only_where(positive(count))
            }
            _ => self.of_list(aggregate, id, argument.kind, kind),
        }
    }

    fn reduce(&mut self, expr: Expr, storage: DataType) -> ColumnId {
        let id = self.planner.new_column(storage);
        self.reductions.push((id, expr));
        id
    }

    fn count(&mut self, expr: Expr) -> Term {
        let count = self.reduce(expr.cast(DataType::Int64), DataType::Int64);
        Term::column(count, Kind::BIGINT)
    }

    /// Polars passes over NaN, which is above every number: the greatest is NaN if any value is,
    /// and the least if all are.
    fn extreme(&mut self, id: ColumnId, kind: Kind, pick: fn(Expr) -> Expr) -> Term {
        let storage = self.planner.storage[id.0].clone();
        let extreme = Term::column(self.reduce(pick(column(id)), storage), kind);
        if !kind.is_real() {
            return extreme;
        }
        let flags = self.reduce(pick(column(id).is_nan()), DataType::Boolean);
        let is_nan = Term::column(flags, Kind::Bool);
        let nan = Term::constant(Datum::Real(f64::NAN), kind);
        Term::new(kind, Operation::Case, [is_nan, nan, extreme])
    }

    /// Polars' sums wrap. Those of 64-bit values cannot reach 128 bits, so wider values are added
    /// up in two halves.
    fn sum(&mut self, id: ColumnId, kind: Kind) -> Term {
        let storage = series::storage(kind);
        if self.planner.storage[id.0] != DataType::Int128 {
            let sum = self.reduce(column(id).cast(storage.clone()).sum(), storage);
            return Term::column(sum, kind);
        }
        let unit = Term::integer(1 << u64::BITS);
        let [high, low] = [Arithmetic::Quotient, Arithmetic::Remainder].map(|split| {
            let half = arithmetic(split, kind, Term::column(id, kind), unit.clone());
            let half = self.planner.compute(&mut self.rows, &half);
            Term::column(self.reduce(column(half).sum(), DataType::Int128), kind)
        });
        let high = arithmetic(Arithmetic::Multiply, kind, high, unit);
        arithmetic(Arithmetic::Add, kind, high, low)
    }

    fn of_list(&mut self, aggregate: Aggregate, id: ColumnId, argument: Kind, kind: Kind) -> Term {
        let storage = DataType::List(Box::new(self.planner.storage[id.0].clone()));
        let list = self.reduce(column(id).implode(true), storage);
        let expr = series::computed(&[list], kind, RowsAtOnce::AnyRows, move |inputs| {
            let lists = inputs[0].list()?;
            let groups = Vec::from_iter((0..lists.len()).filter_map(|it| lists.get_as_series(it)));
            let mut results = Vec::new();
            for group in &groups {
                results.push(aggregate.of_all(argument, series::read(group))?);
            }
            Ok(series::write(&results, kind))
        });
        let result = self.planner.new_column(series::storage(kind));
        self.from_lists.push((result, expr));
        Term::column(result, kind)
    }
}

fn arithmetic(arithmetic: Arithmetic, kind: Kind, left: Term, right: Term) -> Term {
    Term::new(kind, Operation::Arithmetic(arithmetic), [left, right])
}

fn positive(count: Term) -> Term {
    Term::compared(Comparison::Greater, count, Term::integer(0))
}
