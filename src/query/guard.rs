//! Polars' SQL can be silently wrong. A query is parsed here first, and each known case is rewritten or refused.

use std::ops::ControlFlow;

use anyhow::{Error, Result, anyhow, bail, ensure};
use sqlparser::ast::{
    BinaryOperator, Expr, GroupByExpr, Ident, JoinConstraint, JoinOperator, OrderByKind, Query, Select, SelectItem,
    SetExpr, Statement, TableFactor, VisitMut, VisitorMut,
};
use sqlparser::dialect::GenericDialect;
use sqlparser::parser::Parser;
use sqlparser::tokenizer::Token;

use super::mend::{contains, is_aggregate, is_window, mend};

/// Polars recurses over a query, so one that is far larger than any count needs is refused.
const MOST_EXPRESSIONS: usize = 5000;

/// One `SELECT`, safe to run.
pub(super) struct Checked {
    pub sql: String,
    /// The stored tables that it reads.
    pub tables: Vec<String>,
    pub ordered: bool,
}

impl Checked {
    pub fn new(sql: &str) -> Result<Checked> {
        let mut parser = Parser::new(&GenericDialect).try_with_sql(sql).map_err(syntax)?;
        let Ok([Statement::Query(mut query)]) = <[Statement; 1]>::try_from(parser.parse_statements().map_err(syntax)?)
        else {
            bail!("expected exactly one SELECT statement");
        };
        let mut guard = Guard::default();
        if let ControlFlow::Break(refusal) = query.visit(&mut guard) {
            return Err(refusal);
        }
        guard.tables.retain(|table| !guard.defined.contains(table));
        Ok(Checked { sql: query.to_string(), tables: guard.tables, ordered: query.order_by.is_some() })
    }
}

pub(super) fn parse_expression(text: &str) -> Result<Expr> {
    let mut parser = Parser::new(&GenericDialect).try_with_sql(text).map_err(syntax)?;
    let expr = parser.parse_expr().map_err(syntax)?;
    ensure!(
        parser.peek_token().token == Token::EOF,
        "expected the end of the condition, found {}",
        parser.peek_token().token
    );
    Ok(expr)
}

/// A text that is one SQL expression about a single row, and nothing more, in parentheses.
pub fn expression(text: &str) -> Result<String> {
    let expr = parse_expression(text)?;
    ensure!(
        !contains(&expr, is_aggregate),
        "a condition is about one row, so it cannot count or add up rows; use query for that"
    );
    Ok(format!("({expr})"))
}

fn syntax(error: sqlparser::parser::ParserError) -> Error {
    anyhow!("{}", error.to_string().replace("sql parser error", "this is not valid SQL"))
}

#[derive(Default)]
struct Guard {
    tables: Vec<String>,
    /// The names that `WITH` clauses define.
    defined: Vec<String>,
    expressions: usize,
}

fn flow(result: Result<()>) -> ControlFlow<Error> {
    result.map_or_else(ControlFlow::Break, ControlFlow::Continue)
}

impl VisitorMut for Guard {
    type Break = Error;

    fn pre_visit_query(&mut self, query: &mut Query) -> ControlFlow<Error> {
        self.defined
            .extend(query.with.iter().flat_map(|with| &with.cte_tables).map(|cte| cte.alias.name.value.clone()));
        flow(check_body(&mut query.body).and_then(|()| mend_order(query)))
    }

    fn pre_visit_table_factor(&mut self, factor: &mut TableFactor) -> ControlFlow<Error> {
        match factor {
            TableFactor::Table { args: Some(_), .. } => {
                return ControlFlow::Break(anyhow!(
                    "a query reads the pipeline's own tables, by name, and no other file"
                ));
            }
            TableFactor::Table { name, .. } => {
                self.tables.extend(name.0.last().and_then(|part| part.as_ident()).map(|name| name.value.clone()))
            }
            TableFactor::NestedJoin { .. } => {
                return ControlFlow::Break(anyhow!("put a join in a WITH clause, not in parentheses"));
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn post_visit_expr(&mut self, expr: &mut Expr) -> ControlFlow<Error> {
        self.expressions += 1;
        if self.expressions > MOST_EXPRESSIONS {
            return ControlFlow::Break(anyhow!("the query has more terms than the limit of {MOST_EXPRESSIONS}"));
        }
        flow(mend(expr))
    }
}

fn check_body(body: &mut SetExpr) -> Result<()> {
    match body {
        SetExpr::Select(select) => check_select(select),
        SetExpr::SetOperation { left, right, .. } => check_body(left).and_then(|()| check_body(right)),
        _ => Ok(()),
    }
}

fn check_select(select: &mut Select) -> Result<()> {
    // Polars would name a computed column after a column inside it, and two might clash.
    for item in &mut select.projection {
        if let SelectItem::UnnamedExpr(expr) = item
            && !matches!(expr, Expr::Identifier(_) | Expr::CompoundIdentifier(_))
        {
            *item = SelectItem::ExprWithAlias { alias: Ident::with_quote('"', expr.to_string()), expr: expr.clone() };
        }
    }
    let anywhere = |test: fn(&Expr) -> bool| {
        computed(select).map(|(expr, _)| expr).chain(&select.qualify).any(|expr| contains(expr, test))
    };
    let grouped = !matches!(&select.group_by, GroupByExpr::Expressions(keys, _) if keys.is_empty())
        || anywhere(|expr| is_aggregate(expr) && !is_window(expr));
    ensure!(
        !(grouped && anywhere(is_window)),
        "a window over groups would be wrong here; do the grouping in a WITH clause first"
    );

    for join in select.from.iter().flat_map(|from| &from.joins) {
        use JoinOperator::{
            Anti, FullOuter, Left, LeftAnti, LeftOuter, LeftSemi, Right, RightAnti, RightOuter, RightSemi, Semi,
        };
        if let Left(on) | LeftOuter(on) | Right(on) | RightOuter(on) | FullOuter(on) | Semi(on) | LeftSemi(on)
        | RightSemi(on) | Anti(on) | LeftAnti(on) | RightAnti(on) = &join.join_operator
            && let JoinConstraint::On(condition) = on
        {
            ensure!(
                equates_columns(condition),
                "this join would be wrong here: unless it is an inner join, its ON may only equate columns of the two tables"
            );
        }
    }
    Ok(())
}

fn computed(select: &Select) -> impl Iterator<Item = (&Expr, &Ident)> {
    select.projection.iter().filter_map(|item| {
        if let SelectItem::ExprWithAlias { expr, alias } = item { Some((expr, alias)) } else { None }
    })
}

fn equates_columns(condition: &Expr) -> bool {
    match condition {
        Expr::Nested(inner) => equates_columns(inner),
        Expr::BinaryOp { left, op: BinaryOperator::And, right } => equates_columns(left) && equates_columns(right),
        Expr::BinaryOp { left, op: BinaryOperator::Eq, right } => {
            matches!((&**left, &**right), (Expr::CompoundIdentifier(a), Expr::CompoundIdentifier(b)) if a[0] != b[0])
        }
        _ => false,
    }
}

/// Polars sorts by an aggregate only through its alias, and would put nulls first in a descending order.
fn mend_order(query: &mut Query) -> Result<()> {
    let Some(OrderByKind::Expressions(keys)) = query.order_by.as_mut().map(|order| &mut order.kind) else {
        return Ok(());
    };
    for key in keys {
        key.options.nulls_first.get_or_insert(false);
        let same = |(expr, _): &(&Expr, &Ident)| {
            **expr == key.expr
                || contains(expr, is_aggregate) && expr.to_string().eq_ignore_ascii_case(&key.expr.to_string())
        };
        if let Some((_, alias)) = query
            .body
            .as_select()
            .and_then(|select| computed(select).find(same))
            .filter(|_| !matches!(key.expr, Expr::Value(_) | Expr::Identifier(_)))
        {
            key.expr = Expr::Identifier(alias.clone());
        }
        ensure!(
            !contains(&key.expr, is_aggregate),
            "this order would be wrong here: select {} as a column, and order by its name",
            key.expr
        );
    }
    Ok(())
}
