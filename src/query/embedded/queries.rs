//! A whole query: its `WITH` clauses, `UNION` and the like, `VALUES` and `LIMIT`.

use anyhow::{Context, Result, bail, ensure};
use polars::prelude::{DataFrame, IdxSize, IntoLazy, JoinType, UnionArgs, concat};
use sqlparser::ast::{
    Expr, LimitClause, OrderByKind, Query, SetExpr, SetOperator, SetQuantifier, TableAlias,
};

use super::joins::Nulls;
use super::rows::Rows;
use super::scope::{Named, Scope};
use super::{Planner, series};
use crate::query::scalar::{ColumnId, Datum, Kind, Term};

/// No query has more rows than this, and an offset can be added to it.
const MOST_ROWS: i64 = 1 << 60;

/// The result of a query. Its rows have exactly the named columns, in order.
#[derive(Clone)]
pub struct Relation {
    pub rows: Rows,
    pub names: Vec<(String, Kind)>,
}

impl Relation {
    pub fn columns(&self) -> Vec<Named> {
        let named = |((name, kind), &id): (&(String, Kind), &ColumnId)| Named {
            table: None,
            name: name.clone(),
            term: Term::column(id, *kind),
            is_merged: false,
        };
        self.names.iter().zip(&self.rows.ids).map(named).collect()
    }

    /// Gives the first columns the names in `AS t(a, b)`.
    pub fn rename(&mut self, alias: &TableAlias) -> Result<()> {
        ensure!(
            alias.columns.len() <= self.names.len(),
            "{} names more columns than it has",
            alias.name
        );
        self.names
            .iter_mut()
            .zip(&alias.columns)
            .for_each(|(own, new)| own.0 = new.name.value.clone());
        Ok(())
    }
}

impl Planner<'_> {
    pub(super) fn query(&mut self, query: &Query) -> Result<Relation> {
        let order_by = match query.order_by.as_ref().map(|order_by| &order_by.kind) {
            None => &[],
            Some(OrderByKind::Expressions(keys)) => &keys[..],
            Some(OrderByKind::All(_)) => bail!("this ORDER BY is not in this dialect of SQL"),
        };
        let mut relation = self.with_clauses(query, |planner| match &*query.body {
            SetExpr::Select(select) => planner.select(select, order_by),
            body => {
                let relation = planner.body(body)?;
                let columns = relation.columns();
                let order = planner.sort_keys(
                    order_by,
                    Scope {
                        aliases: &columns,
                        ..Scope::of(&[])
                    },
                )?;
                Ok(planner.finish(relation.rows, columns, order))
            }
        })?;
        let (offset, limit) = match &query.limit_clause {
            None => (None, None),
            Some(LimitClause::OffsetCommaLimit { offset, limit }) => (Some(offset), Some(limit)),
            Some(LimitClause::LimitOffset { limit, offset, .. }) => {
                (offset.as_ref().map(|offset| &offset.value), limit.as_ref())
            }
        };
        let fetched = query.fetch.as_ref().map(|fetch| {
            fetch
                .quantity
                .as_ref()
                .map_or(Ok(1), |rows| self.row_count(rows))
        });
        ensure!(
            limit.is_none() || fetched.is_none(),
            "give LIMIT or FETCH, not both"
        );
        let limit = limit
            .map(|limit| self.row_count(limit))
            .or(fetched)
            .transpose()?;
        let offset = offset.map(|offset| self.row_count(offset)).transpose()?;
        if limit.is_some() || offset.is_some() {
            relation.rows.change(|frame| {
                frame.slice(offset.unwrap_or(0), limit.unwrap_or(MOST_ROWS) as IdxSize)
            });
        }
        Ok(relation)
    }

    fn row_count(&mut self, expr: &Expr) -> Result<i64> {
        let term = self.term(expr, Scope::of(&[]))?;
        let count = term
            .as_constant()
            .and_then(Datum::as_exact)
            .filter(|&count| term.kind.is_integer() && count >= 0);
        Ok(count
            .with_context(|| format!("{expr} is not a number of rows"))?
            .min(MOST_ROWS.into()) as i64)
    }

    /// Plans something with the query's `WITH` clauses in sight. Each clause sees those before it.
    pub(super) fn with_clauses<T>(
        &mut self,
        query: &Query,
        plan: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let in_sight = self.clauses.len();
        for clause in query.with.iter().flat_map(|with| &with.cte_tables) {
            let mut relation = self.query(&clause.query)?;
            relation.rename(&clause.alias)?;
            self.clauses
                .push((clause.alias.name.value.clone(), relation));
        }
        let result = plan(self);
        self.clauses.truncate(in_sight);
        result
    }

    fn body(&mut self, body: &SetExpr) -> Result<Relation> {
        match body {
            SetExpr::Select(select) => self.select(select, &[]),
            SetExpr::Query(query) => self.query(query),
            SetExpr::SetOperation {
                op, set_quantifier, ..
            } => {
                let sides = sides(body, *op, *set_quantifier)
                    .into_iter()
                    .map(|side| self.body(side));
                let sides = sides.collect::<Result<Vec<_>>>()?;
                self.combine(*op, *set_quantifier, sides)
            }
            SetExpr::Values(values) => {
                let mut rows = Vec::new();
                for row in &values.rows {
                    rows.push(
                        row.iter()
                            .map(|expr| self.term(expr, Scope::of(&[])))
                            .collect::<Result<_>>()?,
                    );
                }
                self.constant_rows(rows)
            }
            _ => bail!("{body} is not in this dialect of SQL"),
        }
    }

    pub(super) fn constant_rows(&mut self, rows: Vec<Vec<Term>>) -> Result<Relation> {
        let width = rows.first().map_or(0, Vec::len);
        ensure!(
            width > 0 && rows.iter().all(|row| row.len() == width),
            "the rows of VALUES differ in length"
        );
        let mut names = Vec::new();
        let mut ids = Vec::new();
        let mut columns = Vec::new();
        for place in 0..width {
            let (kind, terms) = self
                .typing
                .merged(rows.iter().map(|row| row[place].clone()).collect());
            let values = terms
                .iter()
                .map(|term| term.evaluate(&|_| Datum::Null))
                .collect::<Result<Vec<_>>>()?;
            let id = self.new_column(series::storage(kind));
            columns.push(series::write(&values, kind).with_name(series::name(id).into()));
            names.push((format!("column_{place}"), kind));
            ids.push(id);
        }
        let frame = DataFrame::new(rows.len(), columns)?.lazy();
        Ok(Relation {
            rows: Rows {
                frame,
                ids,
                keeps_order: true,
                reads: 1,
            },
            names,
        })
    }

    fn combine(
        &mut self,
        operator: SetOperator,
        quantifier: SetQuantifier,
        sides: Vec<Relation>,
    ) -> Result<Relation> {
        let width = sides[0].names.len();
        ensure!(
            sides.iter().all(|side| side.names.len() == width),
            "the sides of {operator} differ in their number of columns"
        );
        let mut names = sides[0].names.clone();
        for side in &sides {
            names
                .iter_mut()
                .zip(&side.names)
                .for_each(|(column, own)| column.1 = column.1.merged_with(own.1));
        }
        let mut sides = self.matched(sides, &names);
        let mut rows = sides.remove(0);
        let is_distinct = matches!(quantifier, SetQuantifier::None | SetQuantifier::Distinct);
        let ids = rows.ids.clone();
        match operator {
            SetOperator::Union if is_distinct || quantifier == SetQuantifier::All => {
                let mut stacked = vec![rows.frame];
                for side in sides {
                    let renamed = side
                        .ids
                        .iter()
                        .zip(&ids)
                        .map(|(&own, &id)| series::column(own).alias(series::name(id)));
                    stacked.push(side.frame.select(renamed.collect::<Vec<_>>()));
                    rows.keeps_order &= side.keeps_order;
                    rows.reads += side.reads;
                }
                rows.frame = concat(stacked, UnionArgs::default())?;
            }
            SetOperator::Intersect | SetOperator::Except if is_distinct => {
                let other = sides.remove(0);
                let key = |place: usize| {
                    [ids[place], other.ids[place]].map(|id| Term::column(id, names[place].1))
                };
                let keys: Vec<[Term; 2]> = (0..width).map(key).collect();
                let kind = if operator == SetOperator::Intersect {
                    JoinType::Semi
                } else {
                    JoinType::Anti
                };
                rows = self.join(kind, rows, other, &keys, Nulls::Match);
            }
            _ => bail!("{operator} {quantifier} is not in this dialect of SQL"),
        }
        if is_distinct {
            rows.keep_distinct(&ids);
        }
        Ok(Relation { rows, names })
    }

    /// The sides of a set operation, with the result's types, and held alike.
    fn matched(&mut self, sides: Vec<Relation>, result: &[(String, Kind)]) -> Vec<Rows> {
        let mut cast_sides = Vec::new();
        for side in sides {
            let columns = side.columns();
            let mut rows = side.rows;
            let casts = columns
                .into_iter()
                .zip(result)
                .map(|(own, column)| own.term.cast(column.1));
            let ids: Vec<ColumnId> = casts.map(|term| self.compute(&mut rows, &term)).collect();
            cast_sides.push((rows, ids));
        }
        let all_ids: Vec<Vec<ColumnId>> = cast_sides.iter().map(|side| side.1.clone()).collect();
        let held_alike = |(mut rows, mut ids): (Rows, Vec<ColumnId>)| {
            for others in &all_ids {
                ids.iter_mut()
                    .zip(others)
                    .for_each(|(id, &other)| *id = self.held_like(&mut rows, *id, other));
            }
            self.renumber(&mut rows, &ids);
            rows
        };
        cast_sides.into_iter().map(held_alike).collect()
    }
}

/// The two sides of a set operation. A chain of one kind of `UNION` has them all at once, and one
/// type for all.
fn sides(body: &SetExpr, operator: SetOperator, quantifier: SetQuantifier) -> Vec<&SetExpr> {
    match body {
        SetExpr::SetOperation {
            left,
            op,
            set_quantifier,
            right,
        } if (*op, *set_quantifier) == (operator, quantifier) => {
            let earlier = if operator == SetOperator::Union {
                sides(left, operator, quantifier)
            } else {
                vec![&**left]
            };
            [earlier, vec![right]].concat()
        }
        other => vec![other],
    }
}
