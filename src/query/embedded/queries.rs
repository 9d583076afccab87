//! A whole query: its `WITH` clauses, `UNION` and the like, `VALUES` and `LIMIT`.

use anyhow::{Result, bail, ensure};
use polars::prelude::{DataFrame, IdxSize, IntoLazy, UnionArgs, concat};
use sqlparser::ast::{Expr, LimitClause, OrderByKind, Query, SetExpr, SetOperator, SetQuantifier};

use super::bound::QueryResult;
use super::joins::{Nulls, filtering_join};
use super::relation::{Frame, Subresult};
use super::scope::{Named, Scope};
use super::{Planner, series};
use crate::query::content::Content;
use crate::query::scalar::{Datum, Kind, Term, typing};

/// No query has more rows than this, and an offset can be added to it.
const MOST_ROWS: i64 = 1 << 60;

impl Planner<'_> {
    /// The rows with these columns alone, under new numbers. Each must be one of theirs.
    pub(super) fn relation(&mut self, mut rows: Frame, mut columns: Vec<Named>) -> Subresult {
        let ids = Vec::from_iter(columns.iter().filter_map(|it| it.term.as_column()));
        self.renumber(&mut rows, &ids);
        for (column, &id) in columns.iter_mut().zip(&rows.ids) {
            column.term = Term::column(id, column.term.kind);
        }
        Subresult { rows, columns }
    }

    /// A relation that is only bound, and has no plan.
    pub(super) fn unplanned(&mut self, mut columns: Vec<Named>) -> Subresult {
        for column in &mut columns {
            column.term = self.unplanned_column(column.term.kind);
        }
        self.relation(Frame::default(), columns)
    }

    pub(super) fn unplanned_column(&mut self, kind: Kind) -> Term {
        Term::column(self.new_column(series::storage(kind)), kind)
    }

    pub(super) fn query(&mut self, query: &Query) -> Result<Subresult> {
        let order_by = match query.order_by.as_ref().map(|order_by| &order_by.kind) {
            None => &[],
            Some(OrderByKind::Expressions(keys)) => &keys[..],
            Some(OrderByKind::All(_)) => bail!("this ORDER BY is not in this dialect of SQL"),
        };
        let mut relation = self.with_clauses(query, |planner| match &*query.body {
            SetExpr::Select(select) => planner.select(select, order_by),
            body => {
                let Subresult { rows, columns } = planner.body(body)?;
                let order = planner.sort_keys(order_by, Scope::of(&[]).with_aliases(&columns))?;
                Ok(planner.finish(rows, columns, order))
            }
        })?;
        if self.is_only_binding {
            let (number, columns) = (self.bound.results.len(), relation.columns.clone());
            let result = QueryResult { number, columns };
            self.bound.results.insert(query, result);
            return Ok(relation);
        }
        let (offset, limit) = match &query.limit_clause {
            None => (None, None),
            Some(LimitClause::OffsetCommaLimit { .. }) => bail!("write LIMIT n OFFSET m"),
            Some(LimitClause::LimitOffset { limit, offset, .. }) => {
                (offset.as_ref().map(|offset| &offset.value), limit.as_ref())
            }
        };
        let fetch = query.fetch.as_ref();
        ensure!(
            limit.is_none() || fetch.is_none(),
            "give LIMIT or FETCH, not both"
        );
        let limit = match limit.or(fetch.and_then(|fetch| fetch.quantity.as_ref())) {
            Some(rows) => Some(self.row_count(rows)?),
            None => fetch.is_some().then_some(1),
        };
        let offset = offset.map(|offset| self.row_count(offset)).transpose()?;
        if limit.is_some() || offset.is_some() {
            let (offset, limit) = (offset.unwrap_or(0), limit.unwrap_or(MOST_ROWS) as IdxSize);
            relation.rows.change(|frame| frame.slice(offset, limit));
        }
        Ok(relation)
    }

    fn row_count(&mut self, expr: &Expr) -> Result<i64> {
        match self.term(expr, Scope::of(&[]))?.as_integer() {
            Some(count @ 0..) => Ok(count.min(MOST_ROWS.into()) as i64),
            _ => bail!("{expr} is not a number of rows"),
        }
    }

    /// Plans something with the query's `WITH` clauses in sight. Each clause sees those before it.
    pub(super) fn with_clauses<T>(
        &mut self,
        query: &Query,
        plan: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let in_sight = self.clauses.len();
        ensure!(
            !query.with.as_ref().is_some_and(|with| with.recursive),
            "WITH RECURSIVE is not in this dialect of SQL"
        );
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

    fn body(&mut self, body: &SetExpr) -> Result<Subresult> {
        match body {
            SetExpr::Select(select) => self.select(select, &[]),
            SetExpr::Query(query) => self.query(query),
            SetExpr::SetOperation {
                op, set_quantifier, ..
            } => {
                let sides = sides(body, *op, *set_quantifier).into_iter();
                let sides = sides.map(|side| self.body(side)).collect::<Result<_>>()?;
                self.combine(*op, *set_quantifier, sides)
            }
            SetExpr::Values(values) => {
                let mut rows = Vec::new();
                for row in &values.rows {
                    let mut cells = Vec::new();
                    for (place, expr) in row.iter().enumerate() {
                        let term = self.term(expr, Scope::of(&[]))?;
                        cells.push(Named {
                            name: format!("col{place}"),
                            ..self.selected_item(expr, term)
                        });
                    }
                    rows.push(cells);
                }
                self.constant_rows(rows)
            }
            _ => bail!("{body} is not in this dialect of SQL"),
        }
    }

    pub(super) fn constant_rows(&mut self, rows: Vec<Vec<Named>>) -> Result<Subresult> {
        let all = Vec::from_iter(rows.iter().map(|row| &row[..]));
        let mut columns = self.stacked(&all, "rows of VALUES")?;
        if self.is_only_binding {
            return Ok(self.unplanned(columns));
        }
        let mut series = Vec::new();
        for (place, column) in columns.iter_mut().enumerate() {
            let (kind, terms) =
                typing::merged(rows.iter().map(|row| row[place].term.clone()).collect())?;
            let values = terms.iter().map(|term| term.evaluate(&|_| Datum::Null));
            let values = values.collect::<Result<Vec<_>>>()?;
            let id = self.new_column(series::storage(kind));
            series.push(series::write(&values, kind).with_name(series::name(id).into()));
            column.term = Term::column(id, kind);
        }
        let rows = Frame::read_from(DataFrame::new(rows.len(), series)?.lazy());
        Ok(self.relation(rows, columns))
    }

    /// The columns that have the rows of all the sides. Their terms have only a type.
    fn stacked(&mut self, sides: &[&[Named]], what: &str) -> Result<Vec<Named>> {
        let mut columns = sides.first().map_or(Vec::new(), |first| first.to_vec());
        ensure!(
            !columns.is_empty() && sides.iter().all(|side| side.len() == columns.len()),
            "the {what} differ in their number of columns"
        );
        for (place, column) in columns.iter_mut().enumerate() {
            let own = Vec::from_iter(sides.iter().map(|side| &side[place]));
            column.about.content = self.bound.match_up(&own, Content::merged)?;
            let sources: Option<Vec<_>> = own.iter().map(|it| it.sources.clone()).collect();
            column.sources = sources.map(|sources| sources.concat());
            let kinds = own.iter().map(|it| it.term.kind);
            column.term = Term::constant(Datum::Null, kinds.fold(Kind::Null, Kind::merged_with));
        }
        Ok(columns)
    }

    fn combine(
        &mut self,
        operator: SetOperator,
        quantifier: SetQuantifier,
        sides: Vec<Subresult>,
    ) -> Result<Subresult> {
        let is_distinct = matches!(quantifier, SetQuantifier::None | SetQuantifier::Distinct);
        let not_in_dialect = format!("{operator} {quantifier} is not in this dialect of SQL");
        ensure!(
            is_distinct || quantifier == SetQuantifier::All,
            not_in_dialect
        );
        let all = Vec::from_iter(sides.iter().map(|side| &side.columns[..]));
        let mut columns = self.stacked(&all, &format!("sides of {operator}"))?;
        if self.is_only_binding {
            return Ok(self.unplanned(columns));
        }
        let mut sides = self.matched(sides, &columns);
        let mut rows = sides.remove(0);
        let ids = rows.ids.clone();
        for (column, &id) in columns.iter_mut().zip(&ids) {
            column.term = Term::column(id, column.term.kind);
        }
        match operator {
            SetOperator::Union => {
                let mut stacked = vec![rows.frame];
                for side in sides {
                    stacked.push(side.frame.select(series::renumbered(&side.ids, &ids)));
                    rows.keeps_order &= side.keeps_order;
                    rows.reads += side.reads;
                }
                rows.frame = concat(stacked, UnionArgs::default())?;
            }
            SetOperator::Intersect | SetOperator::Except if is_distinct => {
                let other = sides.remove(0);
                let key = |place: usize| {
                    [ids[place], other.ids[place]]
                        .map(|id| Term::column(id, columns[place].term.kind))
                };
                let keys: Vec<[Term; 2]> = (0..ids.len()).map(key).collect();
                let kind = filtering_join(operator == SetOperator::Except);
                rows = self.join(kind, rows, other, &keys, Nulls::Match);
            }
            _ => bail!(not_in_dialect),
        }
        if is_distinct {
            rows.keep_distinct(&ids);
        }
        Ok(Subresult { rows, columns })
    }

    /// The sides of a set operation, with the result's types, and held alike.
    fn matched(&mut self, sides: Vec<Subresult>, result: &[Named]) -> Vec<Frame> {
        let (mut frames, mut all_ids) = (Vec::new(), Vec::new());
        for Subresult { mut rows, columns } in sides {
            let mut ids = Vec::new();
            for (own, column) in columns.into_iter().zip(result) {
                ids.push(self.compute(&mut rows, &own.term.cast(column.term.kind)));
            }
            frames.push(rows);
            all_ids.push(ids);
        }
        for (rows, mut ids) in frames.iter_mut().zip(all_ids.clone()) {
            for others in &all_ids {
                for (id, &other) in ids.iter_mut().zip(others) {
                    *id = self.held_like(rows, *id, other);
                }
            }
            self.renumber(rows, &ids);
        }
        frames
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
        } if (*op, *set_quantifier) == (operator, quantifier) => match operator {
            SetOperator::Union => [sides(left, operator, quantifier), vec![&**right]].concat(),
            _ => vec![&**left, &**right],
        },
        other => vec![other],
    }
}
