//! Polars' SQL can be silently wrong. This rewrites, or refuses, each known case before polars sees it.
//!
//! | Written | Polars alone | Here |
//! |---|---|---|
//! | `COUNT(…) - COUNT(…)` | wraps below 0 | counts, lengths and ranks are signed |
//! | `SUM(…)`, `a * b` | wrap at 32 or 64 bits | 128 bits |
//! | `a % b` | has the sign of `b` | has the sign of `a`, as in standard SQL |
//! | `a // b` | rounds down | rounds towards 0, as in DuckDB |
//! | `CAST(a AS TINYINT) + b` | wraps at 8 bits | every narrow integer is a `BIGINT` |
//! | `SUM(1)`, `FILTER (WHERE TRUE)` | see one row in each group | refused |
//! | `SUM(COUNT(*)) OVER ()` | the group's own count | refused |
//! | `SUM(a) OVER (ORDER BY b)` | leaves out rows that tie | refused without a `ROWS` frame |

use std::ops::ControlFlow;

use anyhow::{Result, anyhow, bail, ensure};
use sqlparser::ast::{
    BinaryOperator, CastKind, DataType, Expr, Function, FunctionArg, FunctionArgExpr, FunctionArguments, Ident, Query,
    SelectItem, SetExpr, Statement, TableFactor, Value, Visit, Visitor, WindowType, visit_expressions,
    visit_expressions_mut,
};
use sqlparser::dialect::GenericDialect;
use sqlparser::parser::Parser;
use sqlparser::tokenizer::Token;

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
        let mut names = Names::default();
        if let ControlFlow::Break(refusal) = query.visit(&mut names) {
            bail!(refusal);
        }
        name_columns(&mut query.body);
        if let ControlFlow::Break(refusal) =
            visit_expressions_mut(&mut query, |expr| mend(expr).map_or_else(ControlFlow::Break, ControlFlow::Continue))
        {
            return Err(refusal);
        }
        names.tables.retain(|table| !names.defined.contains(table));
        Ok(Checked { sql: query.to_string(), tables: names.tables, ordered: query.order_by.is_some() })
    }
}

/// A text that is one SQL expression and nothing more, in parentheses.
pub fn expression(text: &str) -> Result<String> {
    let mut parser = Parser::new(&GenericDialect).try_with_sql(text).map_err(syntax)?;
    let expr = parser.parse_expr().map_err(syntax)?;
    ensure!(
        parser.peek_token().token == Token::EOF,
        "expected the end of the condition, found {}",
        parser.peek_token().token
    );
    Ok(format!("({expr})"))
}

fn syntax(error: sqlparser::parser::ParserError) -> anyhow::Error {
    anyhow!("{}", error.to_string().replace("sql parser error", "this is not valid SQL"))
}

#[derive(Default)]
struct Names {
    tables: Vec<String>,
    defined: Vec<String>,
    expressions: usize,
}

impl Visitor for Names {
    type Break = &'static str;

    fn pre_visit_query(&mut self, query: &Query) -> ControlFlow<Self::Break> {
        self.defined
            .extend(query.with.iter().flat_map(|with| &with.cte_tables).map(|cte| cte.alias.name.value.clone()));
        ControlFlow::Continue(())
    }

    fn pre_visit_table_factor(&mut self, factor: &TableFactor) -> ControlFlow<Self::Break> {
        match factor {
            TableFactor::Table { args: Some(_), .. } => {
                return ControlFlow::Break("a query reads the pipeline's own tables, by name, and no other file");
            }
            TableFactor::Table { name, .. } => {
                self.tables.extend(name.0.last().and_then(|part| part.as_ident()).map(|name| name.value.clone()))
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn pre_visit_expr(&mut self, _: &Expr) -> ControlFlow<Self::Break> {
        self.expressions += 1;
        if self.expressions > MOST_EXPRESSIONS {
            ControlFlow::Break("the query has more terms than the limit of 5000")
        } else {
            ControlFlow::Continue(())
        }
    }
}

/// Names each computed column by its text. Polars would name it after a column inside it, and two might clash.
fn name_columns(body: &mut SetExpr) {
    match body {
        SetExpr::Select(select) => {
            for item in &mut select.projection {
                if let SelectItem::UnnamedExpr(expr) = item
                    && !matches!(expr, Expr::Identifier(_) | Expr::CompoundIdentifier(_))
                {
                    *item = SelectItem::ExprWithAlias {
                        alias: Ident::with_quote('"', expr.to_string()),
                        expr: expr.clone(),
                    };
                }
            }
        }
        SetExpr::SetOperation { left, .. } => name_columns(left),
        _ => {}
    }
}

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

fn contains(expr: &Expr, test: fn(&Expr) -> bool) -> bool {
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
    Parser::new(&GenericDialect).try_with_sql(&text).and_then(|mut parser| parser.parse_expr()).map_err(syntax)
}

fn is_constant(expr: &Expr) -> bool {
    !contains(expr, |inner| matches!(inner, Expr::Identifier(_) | Expr::CompoundIdentifier(_)))
}

fn is_aggregate(expr: &Expr) -> bool {
    matches!(expr, Expr::Function(function) if AGGREGATES.contains(&name(function).as_str()))
}

/// Mends one expression whose parts have been mended already.
fn mend(expr: &mut Expr) -> Result<()> {
    match expr {
        Expr::BinaryOp { left, op: BinaryOperator::Multiply, .. } => **left = widened(left),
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
        Some(WindowType::WindowSpec(window)) => ensure!(
            window.order_by.is_empty() || window.window_frame.is_some(),
            "a running {name} would be wrong here on rows that tie; add ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW"
        ),
        Some(WindowType::NamedWindow(_)) => bail!("write the window of an aggregate out in its OVER clause"),
        None => {}
    }
    let windowed = function.over.is_some();
    let Some(argument) = first_argument(function) else { return Ok(()) };
    ensure!(
        !(windowed && contains(argument, is_aggregate)),
        "a window over an aggregate would be wrong here; compute the aggregate in a WITH clause first"
    );
    let safe = !is_constant(argument)
        || matches!(name, "min" | "max")
        || name == "count" && matches!(argument, Expr::Value(_));
    ensure!(safe, "the {name} of a constant would be wrong here; use COUNT(*)");
    if name == "sum" {
        *argument = widened(argument);
    }
    Ok(())
}
