//! Changing an expression, and printing it so that it reads back the same.

use std::ops::ControlFlow;

use anyhow::{Error, Result};
use sqlparser::ast::{BinaryOperator, Expr, UnaryOperator, Value, VisitMut, VisitorMut};

use super::statement::parse_expression;
use super::syntax::{flow, quoted_text};

pub fn is_arithmetic(expr: &Expr) -> bool {
    use BinaryOperator::{Divide, DuckIntegerDivide, Minus, Modulo, Multiply, Plus};
    match expr {
        Expr::BinaryOp { op, .. } => {
            [Plus, Minus, Multiply, Divide, DuckIntegerDivide, Modulo].contains(op)
        }
        Expr::UnaryOp { op, .. } => matches!(op, UnaryOperator::Plus | UnaryOperator::Minus),
        Expr::Nested(_) | Expr::Floor { .. } | Expr::Ceil { .. } => true,
        _ => false,
    }
}

type RewriteStep<'a> = &'a mut dyn FnMut(&mut Expr, bool) -> Result<()>;

struct RewriteWalk<'a> {
    step: RewriteStep<'a>,
    /// For each expression around the present one, whether it is arithmetic.
    around: Vec<bool>,
}

impl VisitorMut for RewriteWalk<'_> {
    type Break = Error;

    fn pre_visit_expr(&mut self, expr: &mut Expr) -> ControlFlow<Error> {
        self.around.push(is_arithmetic(expr));
        ControlFlow::Continue(())
    }

    fn post_visit_expr(&mut self, expr: &mut Expr) -> ControlFlow<Error> {
        self.around.pop();
        flow((self.step)(expr, self.around.last() == Some(&true)))
    }
}

/// Lets a step change every part, innermost first. It is told whether the part is an operand of
/// arithmetic.
pub fn rewrite(expr: &mut impl VisitMut, step: RewriteStep<'_>) -> Result<()> {
    let around = Vec::new();
    let flow = expr.visit(&mut RewriteWalk { step, around });
    flow.break_value().map_or(Ok(()), Err)
}

/// The expression that a text spells, with these parts in place of `$1`, `$2` and so on.
pub fn filled(template: &str, parts: &[&Expr]) -> Result<Expr> {
    let mut expr = parse_expression(template)?;
    rewrite(&mut expr, &mut |part, _| {
        if let Expr::Value(literal) = part
            && let Value::Placeholder(name) = &literal.value
        {
            *part = parts[name[1..].parse::<usize>()? - 1].clone();
        }
        Ok(())
    })?;
    Ok(expr)
}

/// The parser's own printing turns `- -x` into a comment, and does not double every quotation mark
/// in a text.
pub fn printed(expr: &(impl VisitMut + Clone + ToString)) -> String {
    let mut expr = expr.clone();
    let mut step = |part: &mut Expr, _| {
        match part {
            Expr::Value(literal) => {
                if let Value::SingleQuotedString(text) = &literal.value {
                    literal.value = Value::Placeholder(quoted_text(text));
                }
            }
            Expr::UnaryOp {
                op: UnaryOperator::Plus | UnaryOperator::Minus,
                expr,
            } if matches!(**expr, Expr::UnaryOp { .. }) => {
                **expr = Expr::Nested(expr.clone());
            }
            _ => {}
        }
        Ok(())
    };
    rewrite(&mut expr, &mut step).expect("the step does not fail");
    expr.to_string()
}
