//! The expressions on which polars' SQL is silently wrong, each rewritten or refused. `docs/sql.md` lists them.

use std::ops::ControlFlow;

use anyhow::{Result, bail, ensure};
use sqlparser::ast::{
    BinaryOperator, CastKind, DataType, ExactNumberInfo, Expr, Function, FunctionArg, FunctionArgExpr,
    FunctionArguments, UnaryOperator, Value, WindowType, visit_expressions,
};

use super::guard::parse_expression;

const AGGREGATES: [&str; 7] = ["count", "sum", "avg", "min", "max", "median", "string_agg"];
const UNSIGNED: [&str; 9] = [
    "count",
    "length",
    "char_length",
    "character_length",
    "octet_length",
    "strpos",
    "row_number",
    "rank",
    "dense_rank",
];

fn name(function: &Function) -> String {
    function.name.to_string().to_lowercase()
}

fn first_argument(function: &mut Function) -> Option<&mut Expr> {
    let FunctionArguments::List(list) = &mut function.args else { return None };
    if let FunctionArg::Unnamed(FunctionArgExpr::Expr(argument)) = list.args.first_mut()? {
        Some(argument)
    } else {
        None
    }
}

pub(super) fn contains(expr: &Expr, test: fn(&Expr) -> bool) -> bool {
    visit_expressions(expr, |inner| if test(inner) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        .is_break()
}

fn cast(expr: Expr, data_type: DataType) -> Expr {
    Expr::Cast { kind: CastKind::Cast, expr: Box::new(expr), data_type, array: false, format: None }
}

/// An integer as 128 bits, and a double as it is.
fn widened(expr: &Expr) -> Expr {
    let one = cast(Expr::value(Value::Number("1".to_owned(), false)), DataType::HugeInt);
    Expr::Nested(Box::new(Expr::BinaryOp {
        left: Box::new(Expr::Nested(Box::new(expr.clone()))),
        op: BinaryOperator::Multiply,
        right: Box::new(one),
    }))
}

/// `a % b` and `a // b`, given an operator that is right for positive numbers.
fn truncating(a: &Expr, operator: &BinaryOperator, b: &Expr) -> Result<Expr> {
    let sign =
        if *operator == BinaryOperator::Modulo { format!("SIGN({a})") } else { format!("SIGN({a}) * SIGN({b})") };
    let text = format!("({sign} * (ABS({a}) {operator} ABS({b})))");
    ensure!(text.len() < 100_000, "too many divisions are nested");
    parse_expression(&text)
}

fn is_arithmetic(operator: &BinaryOperator) -> bool {
    matches!(operator, BinaryOperator::Plus | BinaryOperator::Minus | BinaryOperator::Multiply)
}

fn is_constant(expr: &Expr) -> bool {
    !contains(expr, |inner| matches!(inner, Expr::Identifier(_) | Expr::CompoundIdentifier(_)))
}

pub(super) fn is_window(expr: &Expr) -> bool {
    matches!(expr, Expr::Function(function) if function.over.is_some())
}

pub(super) fn is_aggregate(expr: &Expr) -> bool {
    matches!(expr, Expr::Function(function) if AGGREGATES.contains(&name(function).as_str()))
}

/// Mends one expression whose parts have been mended already.
pub(super) fn mend(expr: &mut Expr) -> Result<()> {
    match expr {
        // The result of one of these is wide already.
        Expr::BinaryOp { left, op, .. }
            if is_arithmetic(op) && !matches!(&**left, Expr::BinaryOp { op, .. } if is_arithmetic(op)) =>
        {
            **left = widened(left)
        }
        Expr::BinaryOp { op: BinaryOperator::BitwiseXor | BinaryOperator::PGExp, .. } => {
            bail!("write POWER(a, b) in place of a ^ b")
        }
        Expr::Substring { substring_from: Some(start), .. }
            if matches!(**start, Expr::UnaryOp { op: UnaryOperator::Minus, .. }) =>
        {
            bail!("a negative start would be wrong here; use RIGHT(text, n)");
        }
        Expr::BinaryOp { left, op: op @ (BinaryOperator::Modulo | BinaryOperator::DuckIntegerDivide), right } => {
            *expr = truncating(left, op, right)?;
        }
        Expr::Cast { data_type, .. } => {
            let name = data_type.to_string();
            if name.contains("INT") && !["INTERVAL", "HUGE", "128"].iter().any(|word| name.contains(word)) {
                *data_type = DataType::BigInt(None);
            }
        }
        Expr::Function(function) => {
            let name = name(function);
            ensure!(name != "mod" && name != "div", "write a % b or a // b in place of MOD(a, b) or DIV(a, b)");
            if let Some(base) = first_argument(function).filter(|_| name == "pow" || name == "power") {
                *base = cast(base.clone(), DataType::Double(ExactNumberInfo::None));
            }
            if AGGREGATES.contains(&name.as_str()) {
                mend_aggregate(function, &name)?;
            }
            if UNSIGNED.contains(&name.as_str()) {
                *expr = cast(expr.clone(), DataType::BigInt(None));
            }
        }
        _ => {}
    }
    Ok(())
}

fn mend_aggregate(function: &mut Function, name: &str) -> Result<()> {
    ensure!(
        !function.filter.as_deref().is_some_and(is_constant),
        "a FILTER that names no column would be wrong here; leave it out"
    );
    match &function.over {
        Some(WindowType::WindowSpec(window)) if window.order_by.is_empty() && window.window_frame.is_none() => {}
        Some(WindowType::WindowSpec(window)) => {
            ensure!(
                ["count", "sum", "min", "max"].contains(&name),
                "a running {name} would be wrong here; use a running SUM and COUNT"
            );
            ensure!(
                window.window_frame.is_some() && !window.order_by.is_empty(),
                "a running {name} would be wrong here without both ORDER BY and ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW"
            );
        }
        Some(WindowType::NamedWindow(_)) => bail!("write the window of an aggregate out in its OVER clause"),
        None => {}
    }

    let Some(argument) = first_argument(function) else { return Ok(()) };
    let safe = !is_constant(argument)
        || matches!(name, "min" | "max")
        || name == "count" && matches!(argument, Expr::Value(_));
    ensure!(safe, "the {name} of a constant would be wrong here; use COUNT(*)");
    if name == "sum" {
        *argument = widened(argument);
    }
    Ok(())
}
