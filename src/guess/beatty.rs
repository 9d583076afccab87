//! A Beatty sequence: the multiples of a quadratic irrational, rounded down.

use super::conjecture::{Conjecture, ConjectureKind, Proposal, Statement};
use super::domain::{Combination, Domain};
use super::evidence::Evidence;
use super::series::{Progression, Series};
use super::writing::{Fraction, joined, written_sum};
use crate::game::Engine;

const FEWEST_TERMS: usize = 8;
/// Slopes are tried up to a complexity of so much for each term, and up to the limit.
const COMPLEXITY_FOR_A_TERM: usize = 8;
const GREATEST_COMPLEXITY: usize = 1000;
/// The multiplier is the parameter plus one of these.
const SHIFTS: [i64; 3] = [0, 1, -1];

/// (whole + sign·√radicand) / divisor.
struct Slope {
    whole: i128,
    sign: i128,
    radicand: i128,
    divisor: i128,
}

pub fn find(
    engine: &mut Engine,
    series: &Series,
    progression: Progression,
    largest_discriminant: usize,
) -> Option<Conjecture> {
    let evidence = Evidence::in_series(series);
    SHIFTS.into_iter().find_map(|shift| {
        let skipped = series.rows.partition_point(|row| row.at[0] + shift <= 0);
        let mut terms = Vec::new();
        for row in series.fitted().get(skipped..)? {
            let term = i64::try_from(row.integer.as_ref()?).ok()?;
            terms.push((i128::from(row.at[0] + shift), i128::from(term)));
        }
        let (complexity, slope) = simplest_slope(&terms, largest_discriminant)?;
        let formula = slope.formula(Combination::of(0).written(&series.names, shift));
        let statement = Statement::of_expression(&formula, series)?;
        let earlier = (0..skipped)
            .rev()
            .take_while(|&row| statement.holds(engine, series, row));
        let proposal = Proposal {
            kind: ConjectureKind::Beatty {
                slope: slope.text(),
            },
            domain: Domain::of_terms(progression, skipped - earlier.count()),
            formula,
            statement,
        };
        let (conjecture, rows) = proposal.test(engine, series, series.fitted().len())?;
        evidence
            .is_enough(&rows, 1, complexity * complexity)
            .then_some(conjecture)
    })
}

/// Each term comes after its multiplier. A slope is a root of a·x² − b·x + c, and its complexity is
/// a times the discriminant.
fn simplest_slope(terms: &[(i128, i128)], largest_discriminant: usize) -> Option<(usize, Slope)> {
    let &(multiplier, last) = terms.last().filter(|_| terms.len() >= FEWEST_TERMS)?;
    for complexity in 1..=GREATEST_COMPLEXITY.min(COMPLEXITY_FOR_A_TERM * terms.len()) {
        for a in (1..=complexity).filter(|&a| complexity.is_multiple_of(a)) {
            let discriminant = complexity / a;
            if discriminant > largest_discriminant || discriminant.isqrt().pow(2) == discriminant {
                continue;
            }
            let (a, discriminant) = (a as i128, discriminant as i128);
            for sign in [1, -1] {
                // The last term leaves only a few choices of b.
                let b_for = |term: i128| {
                    (2 * a * term).div_euclid(multiplier) - sign * discriminant.isqrt()
                };
                let has_whole_c =
                    |b: &i128| (b.rem_euclid(4 * a).pow(2) - discriminant) % (4 * a) == 0;
                let choices = (b_for(last) - 1..=b_for(last + 1) + 1).filter(has_whole_c);
                let mut slopes = choices.map(|b| Slope::root(a, b, sign, discriminant));
                let fits =
                    |slope: &Slope| terms.iter().rev().all(|&(n, term)| slope.times(n) == term);
                if let Some(slope) = slopes.find(fits) {
                    return Some((complexity, slope));
                }
            }
        }
    }
    None
}

impl Slope {
    fn root(a: i128, b: i128, sign: i128, discriminant: i128) -> Slope {
        match b % 2 {
            0 => Slope {
                whole: b / 2,
                sign,
                radicand: discriminant / 4,
                divisor: a,
            },
            _ => Slope {
                whole: b,
                sign,
                radicand: discriminant,
                divisor: 2 * a,
            },
        }
    }

    /// A positive multiple of it, rounded down.
    fn times(&self, n: i128) -> i128 {
        let root = self.sign * (self.radicand * n * n).isqrt() - i128::from(self.sign < 0);
        (self.whole * n + root).div_euclid(self.divisor)
    }

    /// The same as an expression.
    fn formula(&self, n: String) -> String {
        let root = format!("isqrt(times({}, power({n}, 2)))", self.radicand);
        let multiplier = if n.contains(' ') { format!("({n})") } else { n };
        let terms = [
            (self.whole, multiplier),
            (self.sign, root),
            (-i128::from(self.sign < 0), String::new()),
        ];
        let sum = written_sum(terms.map(|(times, term)| (Fraction::whole(times), term)));
        match self.divisor {
            1 => sum,
            divisor => format!("div({sum}, {divisor})"),
        }
    }

    /// As in `(1 + sqrt(5))/2`.
    fn text(&self) -> String {
        let root = (self.sign < 0, format!("sqrt({})", self.radicand));
        let whole = (self.whole != 0).then(|| (self.whole < 0, self.whole.abs().to_string()));
        let mut terms = Vec::from_iter(whole.into_iter().chain([root]));
        terms.sort_by_key(|(is_negative, _)| *is_negative);
        match (self.divisor, joined(terms)) {
            (1, sum) => sum,
            (divisor, sum) => format!("({sum})/{divisor}"),
        }
    }
}
