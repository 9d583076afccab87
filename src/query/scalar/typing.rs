//! Making terms from their operands: which types each operator and function takes, and which it
//! gives.

use std::cmp::Ordering;

use anyhow::{Context, Result, bail, ensure};

use super::kind::{MOST_DIGITS, NARROW_DIGITS};
use super::spelling::{read_exact, read_real};
use super::{
    Aggregate, Arithmetic, Comparison, Datum, Kind, NumberFunction, Operation, Term, TextFunction,
};
use crate::query::syntax::Reduction;

/// `12` is an integer, `1.5` a decimal, and `1e3` a double.
pub fn number_literal(text: &str) -> Result<Term> {
    let invalid = || format!("{text} is not a number that fits in 128 bits");
    let digits_in = |part: &str| part.bytes().filter(u8::is_ascii_digit).count() as u32;
    let digits = digits_in(text);
    Ok(match text.split_once('.') {
        None if !text.contains(['e', 'E']) => {
            Term::integer(read_exact(text, 0).with_context(invalid)?)
        }
        Some((_, fraction)) if !text.contains(['e', 'E']) && digits <= MOST_DIGITS => {
            let scale = digits_in(fraction);
            let exact = read_exact(text, scale).with_context(invalid)?;
            Term::constant(Datum::Exact(exact), Kind::Decimal { digits, scale })
        }
        _ => {
            let real = read_real(text, Kind::Double).with_context(invalid)?;
            Term::constant(Datum::Real(real), Kind::Double)
        }
    })
}

pub fn numeric(term: Term) -> Result<Term> {
    match term.kind {
        Kind::Text | Kind::Bool | Kind::Big => {
            bail!("{} cannot be used as a number; CAST it", term.kind)
        }
        Kind::Null => Ok(term.cast(Kind::INTEGER)),
        _ => Ok(term),
    }
}

fn checked_integer(term: Term) -> Result<Term> {
    let term = numeric(term)?;
    let fits = term.kind.is_integer() && term.kind != Kind::HUGEINT;
    ensure!(
        fits,
        "expected an integer of at most 64 bits, found {}; CAST it",
        term.kind
    );
    Ok(term)
}

fn checked_text(term: Term) -> Result<Term> {
    ensure!(
        matches!(term.kind, Kind::Text | Kind::Null),
        "expected text, found {}; CAST it",
        term.kind
    );
    Ok(term)
}

pub fn arithmetic(arithmetic: Arithmetic, left: Term, right: Term) -> Result<Term> {
    let is_exact_on_counts = matches!(arithmetic, Arithmetic::Add | Arithmetic::Subtract);
    let number = |term: Term| match term.kind {
        Kind::Big if is_exact_on_counts => Ok(term),
        _ => numeric(term),
    };
    let (left, right) = (number(left)?, number(right)?);
    let common = common_kind(&[&left, &right]);
    let whole_digits = left.kind.whole_digits().max(right.kind.whole_digits());
    let scale = left.kind.scale().max(right.kind.scale());
    let term = |kind: Kind, operands: [Term; 2]| {
        Term::new(kind, Operation::Arithmetic(arithmetic), operands)
    };
    let kind = match arithmetic {
        _ if common.is_real() || common == Kind::Big => common,
        Arithmetic::Divide => Kind::Double,
        _ if common.is_integer() => common,
        Arithmetic::Quotient => Kind::Double,
        Arithmetic::Remainder if whole_digits + scale > MOST_DIGITS => Kind::Double,
        Arithmetic::Remainder => Kind::decimal(whole_digits, scale),
        Arithmetic::Add | Arithmetic::Subtract => {
            decimal_result(whole_digits + 1, scale, [left.kind, right.kind])
        }
        Arithmetic::Multiply => {
            let scale = left.kind.scale() + right.kind.scale();
            ensure!(
                scale <= MOST_DIGITS,
                "a product has more than {MOST_DIGITS} decimals; CAST it to DOUBLE"
            );
            let whole_digits = left.kind.whole_digits() + right.kind.whole_digits();
            let kind = decimal_result(whole_digits, scale, [left.kind, right.kind]);
            return Ok(term(kind, [left, right]));
        }
    };
    Ok(term(kind, [left.cast(kind), right.cast(kind)]))
}

pub fn of_number(function: NumberFunction, number: Term) -> Result<Term> {
    use NumberFunction as F;
    let number = numeric(number)?;
    let (number, kind) = match (function, number.kind) {
        (F::Negative | F::Abs, kind) | (F::Floor | F::Ceil, kind @ Kind::Float) => (number, kind),
        (F::Sign, _) => (number, Kind::TINYINT),
        (F::Floor | F::Ceil, Kind::Decimal { digits, .. }) => {
            (number, Kind::Decimal { digits, scale: 0 })
        }
        _ => (number.cast(Kind::Double), Kind::Double),
    };
    let is_constant = number.as_constant().is_some();
    let term = Term::new(kind, Operation::Number(function), [number]);
    if is_constant { term.folded() } else { Ok(term) }
}

fn round(number: Term, places: Term) -> Result<Term> {
    let number = numeric(number)?;
    let places = checked_integer(places)?.folded();
    let places = places.context("the second argument of ROUND")?;
    let kept = places.as_constant().and_then(Datum::as_exact).unwrap_or(0);
    ensure!(Kind::INTEGER.has(kept), "ROUND cannot keep {kept} digits");
    let kind = match number.kind {
        Kind::Decimal { digits, scale } => Kind::Decimal {
            digits,
            scale: kept.clamp(0, scale.into()) as u32,
        },
        other => other,
    };
    let rounding = Operation::Number(NumberFunction::Round);
    Ok(Term::new(kind, rounding, [number, places]))
}

/// The terms, in the one type in which they can be compared.
pub fn comparable(terms: Vec<Term>) -> Result<Vec<Term>> {
    let has_flag = terms.iter().any(|term| term.kind == Kind::Bool)
        && !terms.iter().any(|term| term.kind.is_integer());
    let read = |term: Term| match has_flag && is_text_literal(&term) {
        true => term.cast(Kind::Bool),
        false => term,
    };
    let terms: Vec<Term> = terms.into_iter().map(read).collect();
    let kind = terms.iter().try_fold(Kind::Null, |kind, term| {
        kind.compared_with(term.kind)
            .with_context(|| format!("cannot compare {kind} with {}; CAST one of them", term.kind))
    })?;
    Ok(all_cast(terms, kind))
}

pub fn compare(comparison: Comparison, left: Term, right: Term) -> Result<Term> {
    let operands = comparable(vec![left, right])?;
    Ok(Term::condition(Operation::Compare(comparison), operands))
}

/// The terms as one type, for a result that may be any of them. Text in quotes takes the
/// others' type if it can.
pub fn merged(terms: Vec<Term>) -> Result<(Kind, Vec<Term>)> {
    let (texts, others): (Vec<&Term>, Vec<&Term>) =
        terms.iter().partition(|it| is_text_literal(it));
    let kind = match common_kind(&others) {
        Kind::Null if !texts.is_empty() => Kind::Text,
        kind => kind,
    };
    let fits = |term: &Term| match is_text_literal(term) {
        true => term.clone().cast(kind).as_constant().is_some(),
        false => term.kind.compared_with(kind).is_some(),
    };
    ensure!(
        terms.iter().all(fits),
        "a choice cannot be between text, booleans and fractions; CAST them to one type"
    );
    Ok((kind, all_cast(terms, kind)))
}

pub fn case(branches: Vec<(Term, Term)>, otherwise: Term) -> Result<Term> {
    let (conditions, mut results): (Vec<Term>, Vec<Term>) = branches.into_iter().unzip();
    results.push(otherwise);
    let (kind, results) = merged(results)?;
    let mut conditions = all_cast(conditions, Kind::Bool).into_iter();
    let mut operands = Vec::new();
    for result in results {
        operands.extend(conditions.next());
        operands.push(result);
    }
    Ok(Term::new(kind, Operation::Case, operands))
}

fn choice(operation: Operation, terms: Vec<Term>) -> Result<Term> {
    let (kind, terms) = merged(terms)?;
    Ok(Term::new(kind, operation, terms))
}

/// A function whose first arguments are text, and whose others are integers.
pub fn of_text(function: TextFunction, arguments: Vec<Term>) -> Result<Term> {
    use TextFunction as F;
    let (kind, texts) = match function {
        F::Length | F::Position => (Kind::BIGINT, 2),
        F::StartsWith | F::EndsWith | F::Like | F::LikeInAnyCase => (Kind::Bool, 2),
        F::Left | F::Right | F::Substring => (Kind::Text, 1),
        F::Replace => (Kind::Text, 3),
        _ => (Kind::Text, 2),
    };
    let checked = |(place, term): (usize, Term)| match place < texts {
        true => checked_text(term),
        false => checked_integer(term),
    };
    let arguments: Result<Vec<Term>> = arguments.into_iter().enumerate().map(checked).collect();
    Ok(Term::new(kind, Operation::Text(function), arguments?))
}

/// A function of one row, by its name in lower case.
pub fn call(name: &str, mut arguments: Vec<Term>) -> Result<Term> {
    let count = arguments.len();
    let mut next = || arguments.remove(0);
    match (name, count) {
        ("abs", 1) => of_number(NumberFunction::Abs, next()),
        ("sign", 1) => of_number(NumberFunction::Sign, next()),
        ("sqrt", 1) => of_number(NumberFunction::Sqrt, next()),
        ("exp", 1) => of_number(NumberFunction::Exp, next()),
        ("ln", 1) => of_number(NumberFunction::Ln, next()),
        ("log2", 1) => of_number(NumberFunction::Log2, next()),
        ("log10", 1) => of_number(NumberFunction::Log10, next()),
        ("round", 1) => round(next(), Term::integer(0)),
        ("round", 2) => round(next(), next()),
        ("pow" | "power", 2) => {
            let base = numeric(next())?.cast(Kind::Double);
            let exponent = numeric(next())?.cast(Kind::Double);
            let power = Operation::Number(NumberFunction::Power);
            Ok(Term::new(Kind::Double, power, [base, exponent]))
        }
        ("greatest", 1..) => choice(Operation::Extreme(Ordering::Greater), arguments),
        ("least", 1..) => choice(Operation::Extreme(Ordering::Less), arguments),
        ("coalesce", 1..) | ("ifnull", 2) => choice(Operation::Coalesce, arguments),
        ("if", 3) => case(vec![(next(), next())], next()),
        ("nullif", 2) => {
            let value = next();
            let is_equal = compare(Comparison::Equal, value.clone(), next())?;
            case(vec![(is_equal, Term::null())], value)
        }
        ("concat", 1..) => {
            let texts = all_cast(arguments, Kind::Text);
            Ok(Term::new(Kind::Text, Operation::Concat, texts))
        }
        ("length", 1) => of_text(TextFunction::Length, arguments),
        ("lower", 1) => of_text(TextFunction::Lower, arguments),
        ("upper", 1) => of_text(TextFunction::Upper, arguments),
        ("reverse", 1) => of_text(TextFunction::Reverse, arguments),
        ("board upside down", 1) => of_text(TextFunction::UpsideDown, arguments),
        ("board transposed", 1) => of_text(TextFunction::Transposed, arguments),
        ("replace", 3) => of_text(TextFunction::Replace, arguments),
        ("left", 2) => of_text(TextFunction::Left, arguments),
        ("right", 2) => of_text(TextFunction::Right, arguments),
        ("starts_with", 2) => of_text(TextFunction::StartsWith, arguments),
        ("ends_with", 2) => of_text(TextFunction::EndsWith, arguments),
        ("strpos", 2) => of_text(TextFunction::Position, arguments),
        ("split_part", 3) => of_text(TextFunction::SplitPart, arguments),
        _ => bail!("{name} does not take {count} arguments"),
    }
}

/// The type of an aggregate, and its argument in the type that it is computed in.
pub fn aggregate(aggregate: Aggregate, argument: Term) -> Result<(Kind, Term)> {
    let argument = match (aggregate.reduction, argument.kind) {
        (Reduction::Count, _) => return Ok((Kind::BIGINT, argument)),
        (Reduction::Median, Kind::Integer { .. }) => {
            return Ok((Kind::Double, argument.cast(Kind::Double)));
        }
        (Reduction::Min | Reduction::Max | Reduction::Median, kind) => {
            return Ok((kind, argument));
        }
        (Reduction::Sum, Kind::Bool) => argument.cast(Kind::INTEGER),
        (Reduction::Sum, Kind::Big) => argument,
        _ => numeric(argument)?,
    };
    Ok(match (aggregate.reduction, argument.kind) {
        (Reduction::Sum, kind) if !kind.is_real() => (kind.of_a_sum(), argument),
        (Reduction::Average, kind) if kind.is_exact() => (Kind::Double, argument),
        _ => (Kind::Double, argument.cast(Kind::Double)),
    })
}

/// An integer that is written out takes the type of the others, if that has it.
fn common_kind(terms: &[&Term]) -> Kind {
    let merged = |kind: Kind, term: &&Term| match term.as_integer() {
        Some(integer) if kind.is_integer() && kind.has(integer) => kind,
        _ => kind.merged_with(term.kind),
    };
    let (literals, others): (Vec<&Term>, Vec<&Term>) =
        terms.iter().partition(|it| it.as_integer().is_some());
    others.iter().chain(&literals).fold(Kind::Null, merged)
}

fn all_cast(terms: Vec<Term>, kind: Kind) -> Vec<Term> {
    terms.into_iter().map(|term| term.cast(kind)).collect()
}

fn is_text_literal(term: &Term) -> bool {
    term.kind == Kind::Text && term.as_constant().is_some()
}

/// What is made of narrow decimals stays narrow.
fn decimal_result(whole_digits: u32, scale: u32, operands: [Kind; 2]) -> Kind {
    let is_narrow = operands.iter().all(|kind| kind.is_narrow());
    let most_whole = if is_narrow && scale < NARROW_DIGITS {
        NARROW_DIGITS - scale
    } else {
        MOST_DIGITS
    };
    Kind::decimal(whole_digits.min(most_whole), scale)
}
