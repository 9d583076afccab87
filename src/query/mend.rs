//! The expressions of the dialect on which polars is silently wrong, each rewritten.

use anyhow::{Result, ensure};
use sqlparser::ast::{BinaryOperator as Op, CastKind, DataType, ExactNumberInfo, Expr, Function, UnaryOperator, Value};

use super::syntax::{arguments, function_name, is_subquery, parse_expression, unnested};

const UNSIGNED: [&str; 3] = ["count", "length", "row_number"];
/// Polars needs the items of an `IN` list to be constants of one type, so a list up to this long becomes a chain of `OR`.
const SHORT_LIST: usize = 50;

fn cast(expr: &Expr, data_type: DataType) -> Expr {
    Expr::Cast { kind: CastKind::Cast, expr: Box::new(expr.clone()), data_type, array: false, format: None }
}

fn nested(expr: Expr) -> Expr {
    Expr::Nested(Box::new(expr))
}

/// An integer as 128 bits, and a double as it is.
fn widened(expr: &Expr) -> Expr {
    let one = cast(&Expr::value(Value::Number("1".to_owned(), false)), DataType::HugeInt);
    nested(Expr::BinaryOp { left: Box::new(nested(expr.clone())), op: Op::Multiply, right: Box::new(one) })
}

fn is_arithmetic(operator: &Op) -> bool {
    matches!(operator, Op::Plus | Op::Minus | Op::Multiply)
}

/// Whether its form shows that an expression is true or false. On numbers, polars' `AND` and `OR` are bitwise.
fn is_condition(expr: &Expr) -> bool {
    match unnested(expr) {
        Expr::BinaryOp { op, .. } => {
            matches!(op, Op::And | Op::Or | Op::Eq | Op::NotEq | Op::Lt | Op::LtEq | Op::Gt | Op::GtEq)
        }
        Expr::UnaryOp { op, .. } => *op == UnaryOperator::Not,
        other => is_subquery(other),
    }
}

/// Mends one expression whose parts have been mended already.
pub fn mend(expr: &mut Expr) -> Result<()> {
    let text = match expr {
        Expr::BinaryOp { left, op: op @ (Op::Modulo | Op::DuckIntegerDivide), right } => {
            let sign = if *op == Op::Modulo { String::new() } else { format!(" * SIGN({right})") };
            format!("SIGN({left}){sign} * (ABS({left}) {op} ABS({right}))")
        }
        // Polars compares two constants by their spelling.
        Expr::BinaryOp { left, op: op @ (Op::Eq | Op::NotEq), right }
            if matches!((&**left, &**right), (Expr::Value(_), Expr::Value(_))) =>
        {
            format!("({left}) {op} {right}")
        }
        Expr::IsTrue(inner) => format!("COALESCE(CAST({inner} AS BOOLEAN), FALSE)"),
        Expr::IsNotFalse(inner) => format!("COALESCE(CAST({inner} AS BOOLEAN), TRUE)"),
        Expr::IsFalse(inner) => format!("NOT COALESCE(CAST({inner} AS BOOLEAN), TRUE)"),
        Expr::IsNotTrue(inner) => format!("NOT COALESCE(CAST({inner} AS BOOLEAN), FALSE)"),
        Expr::InList { expr, list, negated } if list.len() <= SHORT_LIST => {
            let tests: Vec<String> = list.iter().map(|item| format!("({expr}) = ({item})")).collect();
            format!("{}({})", if *negated { "NOT " } else { "" }, tests.join(" OR "))
        }
        Expr::Function(function) => return mend_function(function.clone()).map(|mended| *expr = mended),
        _ => {
            mend_operands(expr);
            return Ok(());
        }
    };
    *expr = nested(parse_expression(&text)?);
    Ok(())
}

fn mend_operands(expr: &mut Expr) {
    match expr {
        // The result of one of these is wide already.
        Expr::BinaryOp { left, op, .. }
            if is_arithmetic(op) && !matches!(&**left, Expr::BinaryOp { op, .. } if is_arithmetic(op)) =>
        {
            **left = widened(left)
        }
        Expr::BinaryOp { left, op: Op::And | Op::Or, right } => {
            for operand in [left, right].into_iter().filter(|operand| !is_condition(operand)) {
                **operand = cast(operand, DataType::Boolean);
            }
        }
        Expr::Cast { data_type, .. } => {
            let name = data_type.to_string();
            if name.contains("INT") && !["INTERVAL", "HUGE", "128"].iter().any(|word| name.contains(word)) {
                *data_type = DataType::BigInt(None);
            }
        }
        _ => {}
    }
}

fn mend_function(mut function: Function) -> Result<Expr> {
    let name = function_name(&function);
    match (name.as_str(), &mut arguments(&mut function)[..]) {
        ("pow" | "power", [base, _]) => **base = cast(base, DataType::Double(ExactNumberInfo::None)),
        ("sum", [term]) => **term = widened(term),
        ("right", [text, length]) => return parse_expression(&format!("REVERSE(LEFT(REVERSE({text}), {length}))")),
        ("strpos", [text, part]) => {
            ensure!(
                matches!(part, Expr::Value(_)) && part.to_string() != "''",
                "STRPOS can only look for a constant text that is not empty"
            );
            // Polars takes the text for a regular expression, and counts bytes; splitting does neither.
            let before = format!("CAST(LENGTH(SPLIT_PART({text}, {part}, 1)) AS BIGINT)");
            return parse_expression(&format!("(({before} + 1) % (CAST(LENGTH({text}) AS BIGINT) + 1))"));
        }
        _ => {}
    }
    let expr = Expr::Function(function);
    Ok(if UNSIGNED.contains(&name.as_str()) { cast(&expr, DataType::BigInt(None)) } else { expr })
}
