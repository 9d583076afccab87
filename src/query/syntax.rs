//! Small questions about SQL's syntax tree, and walks over it.

use std::ops::ControlFlow;

use anyhow::{Error, Result};
use sqlparser::ast::{
    BinaryOperator as Op, Expr, Function, FunctionArg, FunctionArgExpr, FunctionArguments, Ident,
    ObjectName, Query, Select, SetExpr, TableFactor, Value, Visit, Visitor,
};
use sqlparser::keywords::ALL_KEYWORDS;

use crate::input::is_plain_word;

/// Names are the same in any letter case, in quotes or not.
pub fn same_name(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b)
}

/// Whether a name is in a list that has spaces between its names.
pub fn is_one_of(name: &str, list: &str) -> bool {
    list.split(' ').any(|known| same_name(known, name))
}

pub fn quoted_name(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// A name for people to read and paste: it is in quotes only if it may need them.
pub fn readable_name(name: &str) -> String {
    // Neither engine reserves these two, and most tables have them.
    let is_keyword =
        !is_one_of(name, "size value") && ALL_KEYWORDS.iter().any(|it| same_name(it, name));
    match is_plain_word(name) && !is_keyword {
        true => name.to_owned(),
        false => quoted_name(name),
    }
}

pub fn quoted_text(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

pub fn table_name(name: &ObjectName) -> String {
    let parts = name.0.iter().filter_map(|part| part.as_ident());
    Vec::from_iter(parts.map(|part| part.value.as_str())).join(".")
}

// Each type of visitor compiles the whole syntax tree's walk again, so there is one, and its steps
// are `dyn`.
struct Walk<'a> {
    on_query: &'a mut dyn FnMut(&Query) -> Result<()>,
    /// It is also told how many expressions and queries are around the expression.
    on_expr: &'a mut dyn FnMut(&Expr, usize) -> Result<()>,
    depth: usize,
}

impl Visitor for Walk<'_> {
    type Break = Error;

    fn pre_visit_query(&mut self, query: &Query) -> ControlFlow<Error> {
        self.depth += 1;
        flow((self.on_query)(query))
    }

    fn post_visit_query(&mut self, _: &Query) -> ControlFlow<Error> {
        self.depth -= 1;
        ControlFlow::Continue(())
    }

    fn pre_visit_expr(&mut self, expr: &Expr) -> ControlFlow<Error> {
        self.depth += 1;
        flow((self.on_expr)(expr, self.depth - 1))
    }

    fn post_visit_expr(&mut self, _: &Expr) -> ControlFlow<Error> {
        self.depth -= 1;
        ControlFlow::Continue(())
    }
}

pub fn flow(result: Result<()>) -> ControlFlow<Error> {
    result.map_or_else(ControlFlow::Break, ControlFlow::Continue)
}

fn walk(
    tree: &impl Visit,
    on_query: &mut dyn FnMut(&Query) -> Result<()>,
    on_expr: &mut dyn FnMut(&Expr, usize) -> Result<()>,
) -> Result<()> {
    let flow = tree.visit(&mut Walk {
        on_query,
        on_expr,
        depth: 0,
    });
    flow.break_value().map_or(Ok(()), Err)
}

type VisitStep<'a> = &'a mut dyn FnMut(&Expr) -> Result<()>;

/// Runs a step on every expression, outermost first, until one fails.
pub fn each_expr(tree: &impl Visit, step: VisitStep<'_>) -> Result<()> {
    walk(tree, &mut |_| Ok(()), &mut |expr, _| step(expr))
}

/// The same for those that have so many expressions and queries around them, within the tree.
pub fn each_at_depth(tree: &impl Visit, wanted: usize, step: VisitStep<'_>) -> Result<()> {
    walk(tree, &mut |_| Ok(()), &mut |expr, depth| {
        if depth == wanted { step(expr) } else { Ok(()) }
    })
}

/// The same for a query and each of its subqueries.
pub fn each_query(query: &Query, step: &mut dyn FnMut(&Query) -> Result<()>) -> Result<()> {
    walk(query, step, &mut |_, _| Ok(()))
}

pub fn contains(tree: &impl Visit, test: impl Fn(&Expr) -> bool) -> bool {
    let mut found = false;
    let mut check = |expr: &Expr| {
        found |= test(expr);
        Ok(())
    };
    each_expr(tree, &mut check).is_ok() && found
}

pub fn unnested(expr: &Expr) -> &Expr {
    match expr {
        Expr::Nested(inner) => unnested(inner),
        _ => expr,
    }
}

/// The two operands of an expression, if it has one of these operators.
pub fn operands_of<'e>(expr: &'e Expr, operators: &[Op]) -> Vec<&'e Expr> {
    match expr {
        Expr::BinaryOp { left, op, right } if operators.contains(op) => vec![left, right],
        _ => Vec::new(),
    }
}

/// The operands that an expression tests for their order.
pub fn ordered(expr: &Expr) -> Vec<&Expr> {
    match expr {
        Expr::Between {
            expr, low, high, ..
        } => vec![expr, low, high],
        _ => operands_of(expr, &[Op::Lt, Op::LtEq, Op::Gt, Op::GtEq]),
    }
}

/// The conditions that `AND` joins in this one, without their parentheses.
pub fn conjuncts(condition: &Expr) -> Vec<&Expr> {
    match operands_of(unnested(condition), &[Op::And])[..] {
        [left, right] => [conjuncts(left), conjuncts(right)].concat(),
        _ => vec![unnested(condition)],
    }
}

/// The `name` or `table.name` that an expression is.
pub fn column_parts(expr: &Expr) -> Option<&[Ident]> {
    match expr {
        Expr::Identifier(name) => Some(std::slice::from_ref(name)),
        Expr::CompoundIdentifier(parts) => Some(parts),
        _ => None,
    }
}

/// What a selected expression with no alias is called: a column's own name, or else its text.
pub fn written_name(expr: &Expr) -> String {
    let own = column_parts(expr).and_then(<[_]>::last);
    own.map_or_else(|| expr.to_string(), |own| own.value.clone())
}

/// The key of `ORDER BY ALL`.
pub fn is_all(key: &Expr) -> bool {
    matches!(key, Expr::Identifier(word) if word.quote_style.is_none() && same_name(&word.value, "all"))
}

pub fn function_name(function: &Function) -> String {
    let is_quoted = function.name.to_string().ends_with('"');
    name_of(&table_name(&function.name), is_quoted.then_some('"'))
}

/// The name of a function is in lower case, unless it is in quotes.
pub fn name_of(word: &str, quote: Option<char>) -> String {
    match quote {
        Some(_) => word.to_owned(),
        None => word.to_lowercase(),
    }
}

pub fn text_literal(expr: &Expr) -> Option<&str> {
    match unnested(expr) {
        Expr::Value(literal) if let Value::SingleQuotedString(text) = &literal.value => Some(text),
        _ => None,
    }
}

/// The arguments of a function, without a `*` or a named one.
pub fn arguments(function: &Function) -> Vec<&Expr> {
    let FunctionArguments::List(list) = &function.args else {
        return Vec::new();
    };
    let plain = list.args.iter().filter_map(|argument| match argument {
        FunctionArg::Unnamed(FunctionArgExpr::Expr(expr)) => Some(expr),
        _ => None,
    });
    plain.collect()
}

pub fn is_window(expr: &Expr) -> bool {
    matches!(expr, Expr::Function(function) if function.over.is_some())
}

/// Whether it makes one value of a group's rows. A window does not.
pub fn is_aggregate(expr: &Expr) -> bool {
    !is_window(expr)
        && matches!(expr, Expr::Function(function) if Reduction::named(&function_name(function)).is_some())
}

pub fn is_of_many_rows(expr: &Expr) -> bool {
    contains(expr, |inner| is_aggregate(inner) || is_window(inner))
}

pub fn is_subquery(expr: &Expr) -> bool {
    matches!(expr, Expr::InSubquery { .. } | Expr::Exists { .. })
}

/// The `SELECT`s that `UNION` and the like join in a query's body.
pub fn selects(body: &SetExpr) -> Vec<&Select> {
    match body {
        SetExpr::Select(select) => vec![select],
        SetExpr::SetOperation { left, right, .. } => {
            selects(left).into_iter().chain(selects(right)).collect()
        }
        _ => Vec::new(),
    }
}

/// All that a `SELECT` reads from.
pub fn sources(select: &Select) -> impl Iterator<Item = &TableFactor> {
    select.from.iter().flat_map(|from| {
        let joined = from.joins.iter().map(|join| &join.relation);
        std::iter::once(&from.relation).chain(joined)
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reduction {
    Count,
    Sum,
    Average,
    Min,
    Max,
    Median,
    Deviation,
    Variance,
}

impl Reduction {
    pub fn named(name: &str) -> Option<Reduction> {
        Some(match name {
            "count" => Reduction::Count,
            "sum" => Reduction::Sum,
            "avg" => Reduction::Average,
            "min" => Reduction::Min,
            "max" => Reduction::Max,
            "median" => Reduction::Median,
            "stddev" => Reduction::Deviation,
            "variance" => Reduction::Variance,
            _ => return None,
        })
    }

    pub fn adds_up(self) -> bool {
        use Reduction::{Average, Deviation, Sum, Variance};
        matches!(self, Sum | Average | Deviation | Variance)
    }
}
