//! A conjecture, and how it is tried on rows.

use num_bigint::BigInt;

use super::domain::Domain;
use super::series::{Observation, Series};
use crate::game::{self, Dyadic, Engine, Formula};

/// A formula that takes more steps than this on a row does not hold there.
pub const STEPS_FOR_A_ROW: u64 = 1_000_000;

pub struct Conjecture {
    pub kind: ConjectureKind,
    /// An expression in the parameters, or the equation of a recurrence.
    pub formula: String,
    pub domain: Domain,
    /// The rows of the domain that were looked at in making it, and those that were not.
    pub fitted: usize,
    pub tested: usize,
    statement: Statement,
}

pub enum ConjectureKind {
    Formula,
    /// The period is a difference of the parameter.
    Period {
        period: i64,
        saltus: Dyadic,
        from: i64,
    },
    Recurrence {
        order: usize,
        degree: usize,
    },
    Beatty {
        slope: String,
    },
}

impl ConjectureKind {
    pub fn name(&self) -> &'static str {
        match self {
            ConjectureKind::Formula => "formula",
            ConjectureKind::Period { .. } => "period",
            ConjectureKind::Recurrence { .. } => "recurrence",
            ConjectureKind::Beatty { .. } => "beatty",
        }
    }
}

pub enum Statement {
    /// The row's game is this.
    Equals(Formula),
    /// For the row and each earlier one in turn, a polynomial in the parameter, from its constant
    /// term on. The sum of each row's integer times its polynomial is 0.
    SumsToZero(Vec<Vec<i128>>),
}

impl Statement {
    pub fn of_expression(text: &str, series: &Series) -> Option<Statement> {
        Formula::read(text, &series.names)
            .ok()
            .map(Statement::Equals)
    }

    pub fn holds(&self, engine: &mut Engine, series: &Series, row: usize) -> bool {
        let Observation { at, game, .. } = series.rows[row];
        match self {
            Statement::Equals(formula) => engine.with_own_budget(STEPS_FOR_A_ROW, |engine| {
                let number = |name: usize| Ok(engine.number(Dyadic::new(at[name], 0)?)?.into());
                let named = formula
                    .names_used()
                    .map(number)
                    .collect::<game::Result<Vec<_>>>();
                let foretold = named
                    .ok()
                    .and_then(|named| formula.evaluate(engine, &named).ok());
                game.is_some() && foretold == game.map(Into::into)
            }),
            Statement::SumsToZero(polynomials) => {
                let term = |(back, polynomial): (usize, &Vec<i128>)| {
                    let integer = series.rows[row.checked_sub(back)?].integer.as_ref()?;
                    Some(polynomial_at(polynomial, at[0]) * integer)
                };
                let sum: Option<BigInt> = polynomials.iter().enumerate().map(term).sum();
                // Otherwise the equation would say nothing about this row.
                let is_determined = polynomial_at(&polynomials[0], at[0]) != BigInt::ZERO;
                is_determined && sum == Some(BigInt::ZERO)
            }
        }
    }
}

fn polynomial_at(coefficients: &[i128], n: i64) -> BigInt {
    coefficients
        .iter()
        .rfold(BigInt::ZERO, |sum, coefficient| sum * n + coefficient)
}

/// What a method has fitted, before it is tested.
pub struct Proposal {
    pub kind: ConjectureKind,
    pub formula: String,
    pub statement: Statement,
    pub domain: Domain,
}

impl Proposal {
    /// The conjecture and the rows of its domain, if it holds on them all and some were held back.
    /// The method has looked only at rows before `first_held_back`.
    pub fn test(
        self,
        engine: &mut Engine,
        series: &Series,
        first_held_back: usize,
    ) -> Option<(Conjecture, Vec<usize>)> {
        let rows = rows_in(&self.domain, series);
        let fitted = rows.partition_point(|&row| row < first_held_back);
        Some((self.test_on(engine, series, &rows, fitted)?, rows))
    }

    /// The same, given the rows of its domain, of which the first `fitted` were looked at.
    pub fn test_on(
        self,
        engine: &mut Engine,
        series: &Series,
        rows: &[usize],
        fitted: usize,
    ) -> Option<Conjecture> {
        let tested = rows.len() - fitted;
        let holds = |&row: &usize| self.statement.holds(engine, series, row);
        if tested == 0 || !rows.iter().rev().all(holds) {
            return None;
        }
        let Proposal {
            kind,
            formula,
            statement,
            domain,
        } = self;
        Some(Conjecture {
            kind,
            formula,
            domain,
            fitted,
            tested,
            statement,
        })
    }
}

impl Conjecture {
    /// Each row of a longer series that is in the domain, with whether the conjecture holds there.
    pub fn trials(&self, engine: &mut Engine, series: &Series) -> Vec<(usize, bool)> {
        let rows = rows_in(&self.domain, series).into_iter();
        rows.map(|row| (row, self.statement.holds(engine, series, row)))
            .collect()
    }
}

pub fn rows_in(domain: &Domain, series: &Series) -> Vec<usize> {
    (0..series.rows.len())
        .filter(|&row| domain.contains(&series.rows[row].at))
        .collect()
}
