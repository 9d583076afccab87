//! A linear recurrence whose coefficients are polynomials in the parameter.

use super::conjecture::{Conjecture, ConjectureKind, Proposal, Statement};
use super::domain::Domain;
use super::evidence::Evidence;
use super::modular::{Echelon, Modular};
use super::series::{Observation, Progression, Series};
use super::writing::{Fraction, joined};
use crate::game::Engine;

const GREATEST_ORDER: usize = 12;
const GREATEST_DEGREE: usize = 8;
const SPARE_EQUATIONS: usize = 2;
/// So many first terms may be exceptions.
const MOST_SKIPPED: usize = 3;

pub fn find(engine: &mut Engine, series: &Series, progression: Progression) -> Option<Conjecture> {
    let term = |row: &Observation| Some((row.at[0], Modular::of_large(row.integer.as_ref()?)));
    let terms = series
        .fitted()
        .iter()
        .map(term)
        .collect::<Option<Vec<_>>>()?;
    let mut plans = Vec::new();
    for order in 1..=GREATEST_ORDER {
        for degree in 0..=GREATEST_DEGREE {
            plans.extend((0..=MOST_SKIPPED).map(|skipped| (order, degree, skipped)));
        }
    }
    plans.sort_by_key(|&(order, degree, skipped)| ((order + 1) * (degree + 1), skipped));

    let evidence = Evidence::in_series(series);
    plans
        .into_iter()
        .enumerate()
        .find_map(|(place, (order, degree, skipped))| {
            let polynomials = solve(terms.get(skipped..)?, order, degree)?;
            let proposal = Proposal {
                kind: ConjectureKind::Recurrence { order, degree },
                formula: written(&polynomials, &series.names[0], progression.step),
                statement: Statement::SumsToZero(polynomials),
                domain: Domain::of_terms(progression, skipped + order),
            };
            let (conjecture, rows) = proposal.test(engine, series, terms.len())?;
            let unknowns = (order + 1) * (degree + 1) - 1;
            evidence
                .is_enough(&rows, unknowns, place + 1)
                .then_some(conjecture)
        })
}

/// The polynomials of a recurrence of just this order and degree.
fn solve(terms: &[(i64, Modular)], order: usize, degree: usize) -> Option<Vec<Vec<i128>>> {
    let columns = (order + 1) * (degree + 1);
    // A multiple of a solution is one too, so there is one unknown fewer than the columns.
    if terms.len() < order + columns - 1 + SPARE_EQUATIONS {
        return None;
    }
    let mut equations = Echelon::default();
    for window in terms.windows(order + 1) {
        let n = Modular::of(window[order].0);
        let products =
            |&(_, term): &(i64, Modular)| (0..=degree as u64).map(move |it| term * n.power(it));
        equations.add(window.iter().rev().flat_map(products).collect(), columns);
        if equations.rank() == columns {
            return None;
        }
    }
    let dependent = (0..columns).find(|&column| !equations.has_pivot(column))?;
    let mut solution = equations.express(dependent)?;
    solution.push(Fraction::whole(-1));
    solution.resize(columns, Fraction::whole(0));
    let (_, integers) = Fraction::cleared(&solution)?;

    let leading = integers[..=degree].iter().rfind(|&&it| it != 0)?;
    let signed =
        |polynomial: &[i128]| Vec::from_iter(polynomial.iter().map(|it| it * leading.signum()));
    let polynomials = Vec::from_iter(integers.chunks(degree + 1).map(signed));
    let has_the_order = polynomials[order].iter().any(|&it| it != 0);
    let has_the_degree = polynomials.iter().any(|it| it[degree] != 0);
    (has_the_order && has_the_degree).then_some(polynomials)
}

/// As in `(n + 1)*a(n) = (4*n - 2)*a(n - 1)`.
fn written(polynomials: &[Vec<i128>], n: &str, step: i64) -> String {
    let sequence = if n == "a" { "f" } else { "a" };
    let side = |back: usize, sign: i128| {
        let polynomial = &polynomials[back];
        let leading = polynomial.iter().rfind(|&&it| it != 0)?.signum();
        let factor = written_polynomial(polynomial.iter().map(|it| it * leading), n);
        let term = match back {
            0 => format!("{sequence}({n})"),
            _ => format!("{sequence}({n} - {})", back as i64 * step),
        };
        let product = match factor.as_str() {
            "1" => term,
            _ if factor.contains(' ') => format!("({factor})*{term}"),
            _ => format!("{factor}*{term}"),
        };
        Some((leading != sign, product))
    };
    let earlier = (1..polynomials.len()).filter_map(|back| side(back, -1));
    format!("{} = {}", joined(side(0, 1)), joined(earlier))
}

fn written_polynomial(coefficients: impl Iterator<Item = i128>, n: &str) -> String {
    let monomial = |(exponent, coefficient): (usize, i128)| {
        let power = if exponent == 1 {
            n.to_owned()
        } else {
            format!("{n}^{exponent}")
        };
        let text = match (exponent, coefficient.abs()) {
            (_, 0) => return None,
            (0, size) => size.to_string(),
            (_, 1) => power,
            (_, size) => format!("{size}*{power}"),
        };
        Some((coefficient < 0, text))
    };
    let monomials = Vec::from_iter(coefficients.enumerate().filter_map(monomial));
    joined(monomials.into_iter().rev())
}
