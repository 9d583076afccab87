//! Changing an expression, and printing it so that it reads back the same.

use std::ops::ControlFlow;

use anyhow::{Error, Result};
use sqlparser::ast::{BinaryOperator as Op, Expr, UnaryOperator, Value, VisitMut, VisitorMut};

use super::syntax::quoted_text;

pub fn is_arithmetic(expr: &Expr) -> bool {
    match expr {
        Expr::BinaryOp { op, .. } => {
            matches!(
                op,
                Op::Plus
                    | Op::Minus
                    | Op::Multiply
                    | Op::Divide
                    | Op::DuckIntegerDivide
                    | Op::Modulo
            )
        }
        Expr::UnaryOp { op, .. } => matches!(op, UnaryOperator::Plus | UnaryOperator::Minus),
        other => matches!(
            other,
            Expr::Nested(_) | Expr::Floor { .. } | Expr::Ceil { .. }
        ),
    }
}

type Step<'a> = &'a mut dyn FnMut(&mut Expr, bool) -> Result<()>;

struct Rewrite<'a> {
    step: Step<'a>,
    /// For each expression around the present one, whether it is arithmetic.
    around: Vec<bool>,
}

impl VisitorMut for Rewrite<'_> {
    type Break = Error;

    fn pre_visit_expr(&mut self, expr: &mut Expr) -> ControlFlow<Error> {
        self.around.push(is_arithmetic(expr));
        ControlFlow::Continue(())
    }

    fn post_visit_expr(&mut self, expr: &mut Expr) -> ControlFlow<Error> {
        self.around.pop();
        (self.step)(expr, self.around.last() == Some(&true))
            .map_or_else(ControlFlow::Break, ControlFlow::Continue)
    }
}

/// Lets a step change every part, innermost first. It is told whether the part is an operand of
/// arithmetic.
pub fn rewrite(expr: &mut Expr, step: Step<'_>) -> Result<()> {
    expr.visit(&mut Rewrite {
        step,
        around: Vec::new(),
    })
    .break_value()
    .map_or(Ok(()), Err)
}

/// The parser's own printing turns `- -x` into a comment, and does not double every quotation mark
/// in a text.
pub fn printed(expr: &Expr) -> String {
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
