//! `WHERE`, with its `IN (SELECT …)` and `EXISTS`, each of which becomes a join.

use anyhow::{Context, Result, bail, ensure};
use polars::prelude::JoinType;
use sqlparser::ast::{Expr, Query, Select};

use super::Planner;
use super::joins::{Nulls, as_keys, filtering_join};
use super::relation::Frame;
use super::scope::{Named, Scope};
use crate::query::scalar::{Aggregate, Comparison, Kind, Operation, Term, typing};
use crate::query::syntax::{conjuncts, contains, is_subquery, same_name};

/// What `FROM` and `WHERE` give.
pub struct Kept {
    pub rows: Frame,
    pub columns: Vec<Named>,
    /// The conditions that use the columns of an outer query, which have not been tested.
    correlated: Vec<Term>,
}

impl Planner<'_> {
    pub(super) fn kept_rows(&mut self, select: &Select, outer: &[Named]) -> Result<Kept> {
        let input = self.input(&select.from)?;
        let written = select.selection.iter().flat_map(conjuncts);
        let (subqueries, plain): (Vec<&Expr>, Vec<&Expr>) = written.partition(|it| is_subquery(it));
        let scope = Scope::of(&input.columns).with_outer(outer);
        let mut conditions = Vec::new();
        for condition in plain {
            conditions.extend(self.condition(condition, scope)?.into_conjuncts());
        }
        let is_own = |condition: &Term| input.source.covers(condition);
        let (own, correlated) = conditions.into_iter().partition(is_own);
        let mut rows = self.rows_where(input.source, own)?;
        for condition in subqueries {
            rows = match condition {
                Expr::Exists { subquery, negated } => {
                    self.exists(rows, &input.columns, subquery, *negated)?
                }
                Expr::InSubquery {
                    expr,
                    subquery,
                    negated,
                } => {
                    let sought = self.term(expr, Scope::of(&input.columns))?;
                    self.membership(rows, sought, subquery, *negated)?
                }
                _ => bail!("{condition} is not a subquery"),
            };
        }
        Ok(Kept {
            rows,
            columns: input.columns,
            correlated,
        })
    }

    fn exists(
        &mut self,
        rows: Frame,
        outer: &[Named],
        subquery: &Query,
        negated: bool,
    ) -> Result<Frame> {
        let select = subquery.body.as_select();
        let select = select.context("EXISTS takes one plain SELECT")?;
        let inner = self.with_clauses(subquery, |planner| planner.kept_rows(select, outer))?;
        for item in self.items(select, Scope::of(&inner.columns).with_outer(outer))? {
            // DuckDB would take such a name for the alias, and we have taken it for an outer
            // column.
            let is_used = |expr: &Expr| matches!(expr, Expr::Identifier(name) if same_name(&name.value, &item.name));
            let is_a_column = inner.columns.iter().any(|own| own.is_called(&item.name));
            ensure!(
                !contains(&select.selection, is_used) || is_a_column,
                "the WHERE of an EXISTS cannot use its own alias \"{}\"",
                item.name
            );
        }
        let key = |condition: &Term| as_keys(condition, &rows, &inner.rows);
        let keys: Option<Vec<[Term; 2]>> = inner.correlated.iter().map(key).collect();
        let keys = keys.context(
            "the WHERE of an EXISTS may only equate its columns with outer ones, as a.x = b.y",
        )?;
        let kind = filtering_join(negated);
        Ok(self.join(kind, rows, inner.rows, &keys, Nulls::Differ))
    }

    fn membership(
        &mut self,
        rows: Frame,
        sought: Term,
        subquery: &Query,
        negated: bool,
    ) -> Result<Frame> {
        let members = self.query(subquery)?;
        let columns = members.columns;
        ensure!(
            columns.len() == 1,
            "the SELECT inside IN must give exactly one column"
        );
        let member = &columns[0].term;
        let equality = typing::compare(Comparison::Equal, sought.clone(), member.clone())?;
        let keys = [[equality.operands[0].clone(), equality.operands[1].clone()]];
        let kind = filtering_join(negated);
        let kept = self.join(kind, rows, members.rows.clone(), &keys, Nulls::Differ);
        if !negated {
            return Ok(kept);
        }

        // A null on either side might be equal, so NOT IN then holds only of an empty list.
        let counting = Operation::Aggregate(Aggregate::COUNT);
        let count = |argument: Term| Term::new(Kind::BIGINT, counting.clone(), [argument]);
        let equal = |a: Term, b: Term| Term::compared(Comparison::Equal, a, b);
        let mut facts = [
            equal(count(Term::truth(true)), Term::integer(0)),
            equal(count(Term::truth(true)), count(member.clone())),
        ];
        let summary = self.group(members.rows, &[], &mut facts.each_mut());
        let [is_empty, has_no_null] = facts;
        let is_certain =
            Term::condition(Operation::And, [has_no_null, sought.null_test().negated()]);
        let holds = Term::condition(Operation::Or, [is_empty, is_certain]);
        let mut rows = self.join(JoinType::Inner, kept, summary, &[], Nulls::Differ);
        self.filter(&mut rows, &[holds]);
        Ok(rows)
    }
}
