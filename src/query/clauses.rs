//! The clauses that a query may have, and what may stand in each.

use anyhow::{Result, bail, ensure};
use sqlparser::ast::{
    BinaryOperator, Distinct, Expr, GroupByExpr, JoinConstraint, JoinOperator, LimitClause, Query,
    Select, SelectFlavor, SetExpr, TableFactor, Visit,
};

use super::syntax::{
    conjuncts, contains, each_query, is_aggregate, is_of_many_rows, is_subquery, is_window,
    operands_of, selects, sources,
};

pub fn check(query: &Query) -> Result<()> {
    each_query(query, &mut check_query)
}

fn check_query(query: &Query) -> Result<()> {
    let Query {
        with: _,
        body,
        order_by,
        limit_clause,
        fetch,
        locks,
        for_clause,
        settings,
        format_clause,
        pipe_operators,
    } = query;
    let has_others = !locks.is_empty()
        || for_clause.is_some()
        || settings.is_some()
        || format_clause.is_some()
        || !pipe_operators.is_empty()
        || order_by.as_ref().is_some_and(|it| it.interpolate.is_some())
        || matches!(limit_clause, Some(LimitClause::LimitOffset { limit_by, .. }) if !limit_by.is_empty())
        || fetch.as_ref().is_some_and(|it| it.percent || it.with_ties);
    ensure!(
        !has_others,
        "a query may end only in ORDER BY, and a plain LIMIT, FETCH or OFFSET"
    );
    no_subquery(order_by)?;
    selects(body).into_iter().try_for_each(check_select)
}

fn no_subquery(clause: &impl Visit) -> Result<()> {
    ensure!(
        !contains(clause, is_subquery),
        "[NOT] IN (SELECT …) and [NOT] EXISTS may only be conditions of WHERE, joined by AND; elsewhere use a LEFT JOIN"
    );
    Ok(())
}

fn check_select(select: &Select) -> Result<()> {
    ensure!(
        select.qualify.is_none(),
        "QUALIFY is not supported; select the window in a WITH clause, and filter that"
    );
    ensure!(
        !matches!(select.distinct, Some(Distinct::On(_))),
        "DISTINCT ON is not supported; select ROW_NUMBER() in a WITH clause, and filter that"
    );
    let (GroupByExpr::All(modifiers) | GroupByExpr::Expressions(_, modifiers)) = &select.group_by;
    ensure!(modifiers.is_empty(), "{} is not supported", select.group_by);
    no_subquery(&select.projection)?;
    no_subquery(&select.group_by)?;
    no_subquery(&select.having)?;
    ensure!(
        !contains(&select.having, is_window),
        "a window cannot be in HAVING; select it in a WITH clause, and filter that"
    );
    // The plan is built from the clauses that are known here, so no other may be dropped unseen.
    let mut rest = Select {
        distinct: None,
        projection: Vec::new(),
        from: Vec::new(),
        selection: None,
        having: None,
        ..select.clone()
    };
    rest.group_by = GroupByExpr::Expressions(Vec::new(), Vec::new());
    rest.flavor = SelectFlavor::Standard;
    let rest = rest.to_string();
    let rest = rest.trim_start_matches("SELECT").trim();
    ensure!(rest.is_empty(), "{rest} is not in this dialect of SQL");
    select.selection.iter().try_for_each(check_condition)?;
    for source in sources(select) {
        match source {
            TableFactor::Table { sample, .. } | TableFactor::Derived { sample, .. }
                if sample.is_some() =>
            {
                bail!("a sample of a table is not in this dialect of SQL")
            }
            TableFactor::Table {
                args: None,
                version: None,
                with_ordinality: false,
                ..
            }
            | TableFactor::Derived { .. } => {}
            TableFactor::NestedJoin { .. } => {
                bail!("put a join in a WITH clause, not in parentheses")
            }
            _ => bail!("a query reads the pipeline's own tables, by name, and no other file"),
        }
    }
    let mut joins = select.from.iter().flat_map(|from| &from.joins);
    joins.try_for_each(|join| check_join(&join.join_operator))
}

fn check_condition(condition: &Expr) -> Result<()> {
    conjuncts(condition)
        .into_iter()
        .try_for_each(check_conjunct)
}

fn check_conjunct(condition: &Expr) -> Result<()> {
    match condition {
        Expr::InSubquery { expr: sought, .. } => check_condition(sought),
        Expr::Exists { subquery, .. } => {
            let is_plain = |select: &Select| {
                matches!(&select.group_by, GroupByExpr::Expressions(keys, _) if keys.is_empty())
                    && select.having.is_none()
                    && !contains(&select.projection, is_aggregate)
            };
            ensure!(
                subquery.order_by.is_none()
                    && subquery.limit_clause.is_none()
                    && subquery.fetch.is_none()
                    && matches!(&*subquery.body, SetExpr::Select(select) if is_plain(select)),
                "EXISTS takes one plain SELECT; do any grouping, sorting or LIMIT in a WITH clause first"
            );
            Ok(())
        }
        _ => {
            no_subquery(condition)?;
            ensure!(
                !is_of_many_rows(condition),
                "{condition} is about several rows, so it cannot be in WHERE or ON; use HAVING or a WITH clause"
            );
            Ok(())
        }
    }
}

fn check_join(join: &JoinOperator) -> Result<()> {
    use JoinConstraint::{On, Using};
    use JoinOperator as J;
    match join {
        J::Join(On(condition)) | J::Inner(On(condition)) => {
            no_subquery(condition).and(check_condition(condition))
        }
        J::Join(_) | J::Inner(_) | J::CrossJoin(_) | J::Left(Using(_)) | J::LeftOuter(Using(_)) => {
            Ok(())
        }
        J::Left(On(on))
        | J::LeftOuter(On(on))
        | J::Right(On(on))
        | J::RightOuter(On(on))
        | J::FullOuter(On(on))
        | J::Semi(On(on))
        | J::Anti(On(on))
            if equates_columns(on) =>
        {
            Ok(())
        }
        _ => bail!(
            "this join would be wrong here: unless it is an inner join, it needs an ON that only equates columns of the two tables"
        ),
    }
}

fn equates_columns(condition: &Expr) -> bool {
    let equates = |part: &Expr| match operands_of(part, &[BinaryOperator::Eq])[..] {
        [Expr::CompoundIdentifier(a), Expr::CompoundIdentifier(b)] => a[0] != b[0],
        _ => false,
    };
    conjuncts(condition).into_iter().all(equates)
}
