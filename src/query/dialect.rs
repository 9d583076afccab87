//! The expressions that a query may use. Whatever is not listed here is refused.

use anyhow::{Result, bail, ensure};
use sqlparser::ast::{
    BinaryOperator as Op, CeilFloorKind, DateTimeField, Expr, Function, FunctionArg,
    FunctionArgExpr, FunctionArguments, UnaryOperator, Visit, WindowFrame, WindowFrameBound,
    WindowFrameUnits, WindowType,
};

use super::calls::function_named;
use super::rewriting::is_arithmetic;
use super::syntax::{
    Reduction, arguments, each_expr, function_name, is_one_of, operands_of, ordered,
};

/// Planning recurses over a query, so one that is far larger than any count needs is refused.
const MOST_EXPRESSIONS: usize = 5000;

const WINDOWS: [&str; 3] = ["row_number", "lag", "lead"];
const SCALARS: &str = "abs sign round sqrt exp ln log2 log10 pow power greatest least coalesce ifnull nullif if \
    length lower upper reverse replace left right starts_with ends_with strpos split_part concat";

pub fn check(tree: &impl Visit) -> Result<()> {
    check_size(tree)?;
    each_expr(tree, &mut |expr| {
        check_term(expr).and_then(|()| check_chain(expr))
    })
}

pub fn check_size(tree: &impl Visit) -> Result<()> {
    let mut terms = 0;
    each_expr(tree, &mut |_| {
        terms += 1;
        ensure!(
            terms <= MOST_EXPRESSIONS,
            "the query has more terms than the limit of {MOST_EXPRESSIONS}"
        );
        Ok(())
    })
}

pub fn check_term(expr: &Expr) -> Result<()> {
    use Expr as E;
    const WHOLE: CeilFloorKind = CeilFloorKind::DateTimeField(DateTimeField::NoDateTime);
    match expr {
        E::Function(function) => return check_function(function),
        E::BinaryOp { .. } | E::UnaryOp { .. } => return check_operator(expr),
        E::Floor { field, .. } | E::Ceil { field, .. } if *field == WHOLE => {}
        E::Identifier(_)
        | E::CompoundIdentifier(_)
        | E::Value(_)
        | E::Nested(_)
        | E::Case { .. }
        | E::Cast { .. } => {}
        _ if is_test(expr) => {}
        E::Substring { .. } | E::Trim { .. } | E::Exists { .. } => {}
        E::Subquery(_) => {
            bail!("a subquery cannot stand for a value; put it in a WITH clause, and join that")
        }
        E::Position { .. } => bail!("write STRPOS(text, part) in place of POSITION(part IN text)"),
        _ => ensure!(
            !compared(expr).is_empty(),
            "{expr} is not in this dialect of SQL"
        ),
    }
    Ok(())
}

fn is_test(expr: &Expr) -> bool {
    use Expr as E;
    matches!(
        expr,
        E::IsNull(_)
            | E::IsNotNull(_)
            | E::IsTrue(_)
            | E::IsNotTrue(_)
            | E::IsFalse(_)
            | E::IsNotFalse(_)
    )
}

pub fn check_operator(expr: &Expr) -> Result<()> {
    let is_allowed = match expr {
        Expr::BinaryOp { op, .. } => match op {
            Op::BitwiseXor | Op::PGExp => bail!("write POWER(a, b) in place of a ^ b"),
            Op::And | Op::Or | Op::StringConcat => true,
            _ => is_arithmetic(expr) || !compared(expr).is_empty(),
        },
        Expr::UnaryOp { op, .. } => *op == UnaryOperator::Not || is_arithmetic(expr),
        _ => true,
    };
    ensure!(
        is_allowed,
        "the operator in {expr} is not in this dialect of SQL"
    );
    Ok(())
}

/// The operands of a comparison of any kind.
fn compared(expr: &Expr) -> Vec<&Expr> {
    match expr {
        Expr::IsDistinctFrom(left, right) | Expr::IsNotDistinctFrom(left, right) => {
            vec![left, right]
        }
        Expr::Like { expr, pattern, .. } | Expr::ILike { expr, pattern, .. } => vec![expr, pattern],
        Expr::InList { expr, .. } | Expr::InSubquery { expr, .. } => vec![expr],
        _ => [operands_of(expr, &[Op::Eq, Op::NotEq]), ordered(expr)].concat(),
    }
}

/// Engines group `a = b IN (…)` in different ways, and none reads `0 < a < 2` as a mathematician
/// does.
pub fn check_chain(expr: &Expr) -> Result<()> {
    let is_loose = |operand: &Expr| {
        !compared(operand).is_empty() || !operands_of(operand, &[Op::And, Op::Or]).is_empty()
    };
    let ends_in_a_test = match expr {
        Expr::IsDistinctFrom(_, right) | Expr::IsNotDistinctFrom(_, right) => is_test(right),
        _ => false,
    };
    ensure!(
        !compared(expr).into_iter().any(is_loose) && !ends_in_a_test,
        "{expr} could be read in two ways; write a range as a < b AND b < c, or put a comparison in parentheses"
    );
    Ok(())
}

fn check_function(function: &Function) -> Result<()> {
    let name = function_name(function);
    ensure!(
        name != "mod" && name != "div",
        "write a % b or a // b in place of MOD(a, b) or DIV(a, b)"
    );
    let is_aggregate = Reduction::named(&name).is_some();
    let is_window = WINDOWS.contains(&&*name);
    // No other name is offered, since a function that is spelled alike may give other numbers.
    ensure!(
        is_aggregate || is_window || is_one_of(&name, SCALARS) || function_named(&name).is_some(),
        "unknown function \"{name}\" in this dialect of SQL"
    );
    let FunctionArguments::List(list) = &function.args else {
        bail!("{function} needs a list of arguments")
    };
    let is_plain_argument = |argument: &FunctionArg| {
        matches!(
            argument,
            FunctionArg::Unnamed(FunctionArgExpr::Expr(_) | FunctionArgExpr::Wildcard)
        )
    };
    let is_plain = list.clauses.is_empty()
        && list.args.iter().all(is_plain_argument)
        && function.null_treatment.is_none()
        && function.within_group.is_empty()
        && function.parameters == FunctionArguments::None;
    let is_like_an_aggregate = function.filter.is_some()
        || list.duplicate_treatment.is_some()
        || arguments(function).len() < list.args.len();
    ensure!(
        is_plain
            && (is_aggregate || !is_like_an_aggregate && (is_window || function.over.is_none())),
        "{function} is not in this dialect of SQL"
    );
    ensure!(
        !is_aggregate || list.args.len() == 1,
        "{name} takes one argument, in {function}"
    );

    let window = match &function.over {
        None if is_window => bail!("{name} needs OVER (ORDER BY …)"),
        None => return Ok(()),
        Some(WindowType::WindowSpec(window)) if window.window_name.is_none() => window,
        Some(_) => bail!("write a window out in its OVER clause"),
    };
    let is_ordered = !window.order_by.is_empty();
    ensure!(
        is_ordered || !is_window,
        "{name} needs an ORDER BY in its OVER clause"
    );
    if is_aggregate && (is_ordered || window.window_frame.is_some()) {
        ensure!(
            ["count", "sum", "min", "max"].contains(&&*name) && list.duplicate_treatment.is_none(),
            "this running {name} would be wrong here; use a running SUM and COUNT"
        );
        ensure!(
            is_ordered && window.window_frame.as_ref().is_some_and(is_rows_so_far),
            "a running {name} would be wrong here without both ORDER BY and ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW"
        );
    }
    Ok(())
}

fn is_rows_so_far(frame: &WindowFrame) -> bool {
    frame.units == WindowFrameUnits::Rows
        && frame.start_bound == WindowFrameBound::Preceding(None)
        && matches!(frame.end_bound, None | Some(WindowFrameBound::CurrentRow))
}
