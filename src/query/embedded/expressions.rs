//! From an expression as written to a term.

use anyhow::{Result, bail, ensure};
use sqlparser::ast::{
    BinaryOperator as Op, CaseWhen, DuplicateTreatment, Expr, Function, FunctionArguments,
    OrderByOptions, TrimWhereField, UnaryOperator, Value, WindowSpec, WindowType,
};

use super::scope::Scope;
use super::{Planner, casts};
use crate::query::calls::function_named;
use crate::query::scalar::{
    Aggregate, Arithmetic, Comparison, Datum, GameCall, Kind, NumberFunction, Operation, SortOrder,
    Term, TextFunction, Window, WindowFunction, typing,
};
use crate::query::syntax::{Reduction, arguments, function_name};

/// `BETWEEN`, `NULLIF` and aliases repeat an operand, so that nesting them doubles a term at each
/// level.
const LARGEST_TERM: usize = 20_000;

pub fn sort_order(options: OrderByOptions) -> SortOrder {
    SortOrder {
        descending: options.asc == Some(false),
        nulls_first: options.nulls_first == Some(true),
    }
}

fn negated_if(negated: bool, term: Term) -> Term {
    if negated { term.negated() } else { term }
}

impl Planner<'_> {
    pub(super) fn term(&mut self, expr: &Expr, scope: Scope<'_>) -> Result<Term> {
        if self.is_only_binding {
            return self.bind(expr, scope);
        }
        let term = self.any_term(expr, scope)?;
        ensure!(
            term.size() <= LARGEST_TERM,
            "an expression is too long or too deeply nested; split it up with WITH"
        );
        Ok(term)
    }

    pub(super) fn condition(&mut self, expr: &Expr, scope: Scope<'_>) -> Result<Term> {
        Ok(self.term(expr, scope)?.cast(Kind::Bool))
    }

    fn terms<'e>(
        &mut self,
        exprs: impl IntoIterator<Item = &'e Expr>,
        scope: Scope<'_>,
    ) -> Result<Vec<Term>> {
        exprs.into_iter().map(|it| self.term(it, scope)).collect()
    }

    pub(super) fn any_term(&mut self, expr: &Expr, scope: Scope<'_>) -> Result<Term> {
        match expr {
            Expr::Identifier(name) => Ok(scope.find_bare(&name.value)?.term.clone()),
            Expr::CompoundIdentifier(parts) => Ok(scope.find(parts)?.term.clone()),
            Expr::Value(value) => literal(&value.value),
            Expr::Nested(inner) => self.term(inner, scope),
            Expr::Cast {
                kind,
                expr,
                data_type,
                array: false,
                format: None,
            } => casts::cast(self.term(expr, scope)?, kind, data_type),
            Expr::UnaryOp { op, expr: operand } => match op {
                UnaryOperator::Not => Ok(self.condition(operand, scope)?.negated()),
                UnaryOperator::Plus => typing::numeric(self.term(operand, scope)?),
                UnaryOperator::Minus => {
                    typing::of_number(NumberFunction::Negative, self.term(operand, scope)?)
                }
                _ => bail!("{expr} is not in this dialect of SQL"),
            },
            Expr::Floor { expr, .. } => {
                typing::of_number(NumberFunction::Floor, self.term(expr, scope)?)
            }
            Expr::Ceil { expr, .. } => {
                typing::of_number(NumberFunction::Ceil, self.term(expr, scope)?)
            }
            Expr::BinaryOp { left, op, right } => {
                binary(op, self.term(left, scope)?, self.term(right, scope)?)
            }
            Expr::Case {
                operand,
                conditions,
                else_result,
                ..
            } => {
                let otherwise = else_result.as_deref();
                self.case(operand.as_deref(), conditions, otherwise, scope)
            }
            Expr::Substring {
                expr,
                substring_from,
                substring_for,
                ..
            } => {
                let start = substring_from
                    .as_ref()
                    .map_or(Ok(Term::integer(1)), |start| self.term(start, scope))?;
                let mut arguments = vec![self.term(expr, scope)?, start];
                arguments.extend(self.terms(substring_for.as_deref(), scope)?);
                typing::of_text(TextFunction::Substring, arguments)
            }
            Expr::Trim {
                expr,
                trim_where,
                trim_what,
                trim_characters: None,
            } => {
                let start = *trim_where != Some(TrimWhereField::Trailing);
                let end = *trim_where != Some(TrimWhereField::Leading);
                let arguments =
                    self.terms([&**expr].into_iter().chain(trim_what.as_deref()), scope)?;
                typing::of_text(TextFunction::Trim { start, end }, arguments)
            }
            Expr::Function(function) => self.call(function, scope),
            _ => self.test(expr, scope),
        }
    }

    /// The conditions that are written with keywords.
    fn test(&mut self, expr: &Expr, scope: Scope<'_>) -> Result<Term> {
        let is =
            |flag: bool, term: Term| Term::condition(Operation::Same, [term, Term::truth(flag)]);
        Ok(match expr {
            Expr::IsNull(inner) => self.term(inner, scope)?.null_test(),
            Expr::IsNotNull(inner) => self.term(inner, scope)?.null_test().negated(),
            Expr::IsTrue(inner) => is(true, self.condition(inner, scope)?),
            Expr::IsNotTrue(inner) => is(true, self.condition(inner, scope)?).negated(),
            Expr::IsFalse(inner) => is(false, self.condition(inner, scope)?),
            Expr::IsNotFalse(inner) => is(false, self.condition(inner, scope)?).negated(),
            Expr::IsDistinctFrom(left, right) | Expr::IsNotDistinctFrom(left, right) => {
                let operands = typing::comparable(self.terms([&**left, right], scope)?)?;
                let negated = matches!(expr, Expr::IsDistinctFrom(..));
                negated_if(negated, Term::condition(Operation::Same, operands))
            }
            Expr::InList {
                expr,
                list,
                negated,
            } => {
                let operands =
                    typing::comparable(self.terms([&**expr].into_iter().chain(list), scope)?)?;
                negated_if(*negated, Term::condition(Operation::In, operands))
            }
            Expr::Between {
                expr,
                low,
                high,
                negated,
            } => {
                let operands = typing::comparable(self.terms([&**expr, low, high], scope)?)?;
                let bound = |comparison: Comparison, end: &Term| {
                    Term::compared(comparison, operands[0].clone(), end.clone())
                };
                let above = bound(Comparison::AtLeast, &operands[1]);
                let below = bound(Comparison::AtMost, &operands[2]);
                negated_if(*negated, Term::condition(Operation::And, [above, below]))
            }
            Expr::Like {
                expr: text,
                pattern,
                negated,
                any: false,
                escape_char: None,
            }
            | Expr::ILike {
                expr: text,
                pattern,
                negated,
                any: false,
                escape_char: None,
            } => {
                let like = match expr {
                    Expr::Like { .. } => TextFunction::Like,
                    _ => TextFunction::LikeInAnyCase,
                };
                let arguments = self.terms([&**text, pattern], scope)?;
                negated_if(*negated, typing::of_text(like, arguments)?)
            }
            _ => bail!("{expr} is not in this dialect of SQL"),
        })
    }

    fn case(
        &mut self,
        subject: Option<&Expr>,
        whens: &[CaseWhen],
        otherwise: Option<&Expr>,
        scope: Scope<'_>,
    ) -> Result<Term> {
        let subject = subject.map(|it| self.term(it, scope)).transpose()?;
        let mut branches = Vec::new();
        for when in whens {
            let mut condition = self.term(&when.condition, scope)?;
            if let Some(subject) = &subject {
                condition = typing::compare(Comparison::Equal, subject.clone(), condition)?;
            }
            branches.push((condition, self.term(&when.result, scope)?));
        }
        let otherwise = otherwise.map_or(Ok(Term::null()), |it| self.term(it, scope))?;
        typing::case(branches, otherwise)
    }

    fn call(&mut self, function: &Function, scope: Scope<'_>) -> Result<Term> {
        let name = function_name(function);
        match (Reduction::named(&name), &function.over) {
            (reduction, Some(WindowType::WindowSpec(window))) => {
                self.window(function, reduction, window, scope)
            }
            (Some(reduction), _) => {
                let (kind, aggregate, argument) =
                    self.aggregated(function, reduction, scope.for_single_rows())?;
                ensure!(
                    !argument.has_aggregate() && !argument.has_window(),
                    "{function} has one aggregate inside another; compute the inner one in a WITH clause"
                );
                Ok(Term::new(kind, Operation::Aggregate(aggregate), [argument]))
            }
            (None, _) => {
                let arguments = self.terms(arguments(function), scope)?;
                let Some(of_games) = function_named(&name) else {
                    return typing::call(&name, arguments);
                };
                let count = arguments.len();
                ensure!(
                    count == of_games.arguments(),
                    "{name} does not take {count} arguments"
                );
                let call = GameCall {
                    calls: self.calls.clone(),
                    is_tagged: !of_games.takes_only_games(),
                    name,
                };
                let kind = Kind::of_stored(of_games.result().kind);
                Ok(Term::new(kind, Operation::Game(call), arguments))
            }
        }
    }

    /// An aggregate's type, its function and its argument. It skips nulls, so a filter turns the
    /// other rows into nulls.
    fn aggregated(
        &mut self,
        function: &Function,
        reduction: Reduction,
        scope: Scope<'_>,
    ) -> Result<(Kind, Aggregate, Term)> {
        let distinct = match &function.args {
            FunctionArguments::List(list) => {
                list.duplicate_treatment == Some(DuplicateTreatment::Distinct)
            }
            _ => false,
        };
        let aggregate = Aggregate {
            reduction,
            distinct,
        };
        let argument = match arguments(function).first() {
            Some(argument) => self.term(argument, scope)?,
            None if reduction == Reduction::Count && !distinct => Term::truth(true),
            None => bail!("{function} needs a column in place of *"),
        };
        let (kind, mut argument) = typing::aggregate(aggregate, argument)?;
        self.has_rounded_sums |= kind.is_real() && reduction.adds_up();
        if let Some(filter) = &function.filter {
            argument = argument.only_where(self.condition(filter, scope)?);
        }
        Ok((kind, aggregate, argument))
    }

    fn window(
        &mut self,
        call: &Function,
        reduction: Option<Reduction>,
        window: &WindowSpec,
        scope: Scope<'_>,
    ) -> Result<Term> {
        let (kind, function, argument) = match reduction {
            Some(reduction) => {
                let (kind, aggregate, argument) = self.aggregated(call, reduction, scope)?;
                match window.order_by.is_empty() {
                    true => (kind, WindowFunction::Whole(aggregate), argument),
                    false => (kind, WindowFunction::Running(aggregate), argument),
                }
            }
            None => by_place(call, &self.terms(arguments(call), scope)?)?,
        };
        let mut operands = vec![argument];
        operands.extend(self.terms(&window.partition_by, scope)?);
        operands.extend(self.terms(window.order_by.iter().map(|key| &key.expr), scope)?);
        ensure!(
            !operands.iter().any(Term::has_window),
            "{call} has a window inside it; compute that in a WITH clause"
        );
        let order = Vec::from_iter(window.order_by.iter().map(|key| sort_order(key.options)));
        let window = Window { function, order };
        Ok(Term::new(kind, Operation::Window(window), operands))
    }
}

/// The type, function and argument of a window that is no aggregate.
fn by_place(call: &Function, arguments: &[Term]) -> Result<(Kind, WindowFunction, Term)> {
    match (function_name(call).as_str(), arguments) {
        ("row_number", []) => Ok((Kind::BIGINT, WindowFunction::RowNumber, Term::truth(true))),
        (name @ ("lag" | "lead"), [value, rest @ ..]) if rest.len() <= 1 => {
            let Some(distance) = rest.first().map_or(Some(1), small_integer) else {
                bail!("the distance in {call} must be a whole number")
            };
            let ahead = if name == "lag" { -distance } else { distance };
            Ok((value.kind, WindowFunction::Ahead(ahead), value.clone()))
        }
        _ => bail!("{call} is not in this dialect of SQL"),
    }
}

fn binary(operator: &Op, left: Term, right: Term) -> Result<Term> {
    let both = |kind: Kind, left: Term, right: Term| vec![left.cast(kind), right.cast(kind)];
    let joined = |operation: Operation, left: Term, right: Term| {
        Term::condition(operation, both(Kind::Bool, left, right))
    };
    match operator {
        Op::Plus => typing::arithmetic(Arithmetic::Add, left, right),
        Op::Minus => typing::arithmetic(Arithmetic::Subtract, left, right),
        Op::Multiply => typing::arithmetic(Arithmetic::Multiply, left, right),
        Op::Divide => typing::arithmetic(Arithmetic::Divide, left, right),
        Op::DuckIntegerDivide => typing::arithmetic(Arithmetic::Quotient, left, right),
        Op::Modulo => typing::arithmetic(Arithmetic::Remainder, left, right),
        Op::Eq => typing::compare(Comparison::Equal, left, right),
        Op::NotEq => typing::compare(Comparison::Unequal, left, right),
        Op::Lt => typing::compare(Comparison::Less, left, right),
        Op::LtEq => typing::compare(Comparison::AtMost, left, right),
        Op::Gt => typing::compare(Comparison::Greater, left, right),
        Op::GtEq => typing::compare(Comparison::AtLeast, left, right),
        Op::And => Ok(joined(Operation::And, left, right)),
        Op::Or => Ok(joined(Operation::Or, left, right)),
        Op::StringConcat => typing::of_text(TextFunction::Join, both(Kind::Text, left, right)),
        _ => bail!("{operator} is not in this dialect of SQL"),
    }
}

fn small_integer(term: &Term) -> Option<i64> {
    i32::try_from(term.as_integer()?).ok().map(i64::from)
}

fn literal(value: &Value) -> Result<Term> {
    match value {
        Value::Null => Ok(Term::null()),
        Value::Boolean(flag) => Ok(Term::truth(*flag)),
        Value::Number(digits, false) => typing::number_literal(digits),
        Value::SingleQuotedString(text) => {
            Ok(Term::constant(Datum::Text(text.clone().into()), Kind::Text))
        }
        _ => bail!("{value} is not in this dialect of SQL"),
    }
}
