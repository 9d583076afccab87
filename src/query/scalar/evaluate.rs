//! The value of a term on one row. A branch that is not taken is not computed, so it cannot fail.

use std::cmp::Ordering;

use anyhow::{Result, bail, ensure};
use smallvec::SmallVec;

use super::cast::{as_text, cast};
use super::{ColumnId, Datum, GameCall, Operation, Term};
use crate::facts::functions::BETWEEN_ARGUMENTS;
use crate::store::Cell;

/// Gives the row's value in a column.
type Row<'r, 'a> = &'r dyn Fn(ColumnId) -> Datum<'a>;

impl Term {
    pub fn evaluate<'a>(&'a self, row: Row<'_, 'a>) -> Result<Datum<'a>> {
        let operand = |place: usize| self.operands[place].evaluate(row);
        Ok(match &self.operation {
            Operation::Column(id) => row(*id),
            Operation::Constant(datum) => datum.borrowed(),
            Operation::Cast { or_null } => {
                let datum = operand(0)?;
                let (from, to) = (self.operands[0].kind, self.kind);
                let fits = |result: &Datum<'_>| result.as_exact().is_none_or(|it| to.has(it));
                match cast(&datum, from, to).filter(fits) {
                    Some(result) => result,
                    None if *or_null => Datum::Null,
                    None => bail!("cannot convert '{}' to {to}", as_text(&datum, from)),
                }
            }
            Operation::Arithmetic(arithmetic) => {
                self.fitted(arithmetic.apply(&operand(0)?, &operand(1)?, self.kind)?)?
            }
            Operation::Number(function) => {
                let second = match self.operands.get(1) {
                    Some(second) => second.evaluate(row)?,
                    None => Datum::Exact(0),
                };
                self.fitted(function.apply(&operand(0)?, &second, self.operands[0].kind)?)?
            }
            Operation::Text(function) => {
                let arguments = self.all_operands(row)?;
                if arguments.iter().any(Datum::is_null) {
                    return Ok(Datum::Null);
                }
                let mut places = arguments.iter().filter_map(Datum::as_exact);
                ensure!(
                    places.all(|place| u32::try_from(place.abs()).is_ok()),
                    "a place in a text does not fit in 32 bits"
                );
                function.apply(&arguments)
            }
            Operation::Game(call) => self.call(call, row)?,
            Operation::Concat => {
                let texts = self.all_operands(row)?;
                Datum::Text(texts.iter().filter_map(Datum::as_text).collect())
            }
            Operation::Compare(comparison) => {
                let order = operand(0)?.compare(&operand(1)?);
                truth(order.map(|order| comparison.holds(order)))
            }
            Operation::Same => Datum::Bool(operand(0)? == operand(1)?),
            Operation::In => {
                let sought = operand(0)?;
                let equals =
                    |item: &'a Term| Ok(sought.compare(&item.evaluate(row)?).map(Ordering::is_eq));
                settled_by(true, self.operands[1..].iter().map(equals))?
            }
            Operation::And | Operation::Or => {
                let holds = |condition: &'a Term| Ok(condition.evaluate(row)?.as_bool());
                let decisive = matches!(self.operation, Operation::Or);
                settled_by(decisive, self.operands.iter().map(holds))?
            }
            Operation::Not => truth(operand(0)?.as_bool().map(|flag| !flag)),
            Operation::Case => self.taken_branch(row)?.evaluate(row)?,
            Operation::Coalesce => {
                let mut values = self.operands.iter().map(|choice| choice.evaluate(row));
                let first = values.find(|value| !value.as_ref().is_ok_and(Datum::is_null));
                first.unwrap_or(Ok(Datum::Null))?
            }
            Operation::Extreme(order) => {
                let mut best = Datum::Null;
                for next in self.all_operands(row)? {
                    if best.is_null() || next.compare(&best) == Some(*order) {
                        best = next;
                    }
                }
                best
            }
            Operation::Aggregate(_) | Operation::Window(_) => {
                bail!("an aggregate or a window cannot stand here")
            }
        })
    }

    fn fitted<'a>(&self, result: Datum<'a>) -> Result<Datum<'a>> {
        let fits = result.as_exact().is_none_or(|exact| self.kind.has(exact));
        ensure!(
            fits,
            "overflow: a result does not fit in {}; CAST an operand to HUGEINT or DOUBLE",
            self.kind
        );
        Ok(result)
    }

    fn call<'a>(&'a self, call: &GameCall, row: Row<'_, 'a>) -> Result<Datum<'a>> {
        let argument = |(datum, term): (Datum<'_>, &Term)| match call.is_tagged {
            true => datum.as_argument(term.kind),
            false => datum.as_text().map(str::to_owned),
        };
        let arguments = self.all_operands(row)?.into_iter().zip(&self.operands);
        let Some(arguments) = arguments.map(argument).collect::<Option<Vec<_>>>() else {
            return Ok(Datum::Null);
        };
        let key = arguments.join(BETWEEN_ARGUMENTS);
        Ok(match call.calls.answer(&call.name, &key)? {
            Cell::Null => Datum::Null,
            Cell::Bool(flag) => Datum::Bool(flag),
            Cell::Integer(integer) => Datum::Exact(integer),
            Cell::Double(real) => Datum::Real(real),
            Cell::Text(text) => Datum::Text(text.into()),
        })
    }

    /// The constant that a term with no columns comes to.
    pub fn folded(&self) -> Result<Term> {
        ensure!(self.columns().is_empty(), "expected a constant");
        let datum = match self.evaluate(&|_| Datum::Null)? {
            Datum::Null => Datum::Null,
            Datum::Bool(flag) => Datum::Bool(flag),
            Datum::Exact(exact) => Datum::Exact(exact),
            Datum::Real(real) => Datum::Real(real),
            Datum::Text(text) => Datum::Text(text.into_owned().into()),
        };
        Ok(Term::constant(datum, self.kind))
    }

    fn all_operands<'a>(&'a self, row: Row<'_, 'a>) -> Result<SmallVec<[Datum<'a>; 3]>> {
        self.operands.iter().map(|it| it.evaluate(row)).collect()
    }

    fn taken_branch<'a>(&'a self, row: Row<'_, 'a>) -> Result<&'a Term> {
        for branch in self.operands.chunks_exact(2) {
            if branch[0].evaluate(row)?.as_bool() == Some(true) {
                return Ok(&branch[1]);
            }
        }
        Ok(&self.operands[self.operands.len() - 1])
    }
}

fn truth(flag: Option<bool>) -> Datum<'static> {
    flag.map_or(Datum::Null, Datum::Bool)
}

/// `OR` is settled by the first true condition, and `AND` by the first false one. Failing that, a
/// null leaves it unknown.
fn settled_by(
    decisive: bool,
    conditions: impl Iterator<Item = Result<Option<bool>>>,
) -> Result<Datum<'static>> {
    let mut result = Some(!decisive);
    for condition in conditions {
        match condition? {
            Some(flag) if flag == decisive => return Ok(Datum::Bool(decisive)),
            Some(_) => {}
            None => result = None,
        }
    }
    Ok(truth(result))
}
