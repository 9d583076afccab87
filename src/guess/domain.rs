//! The choices of the parameters for which a conjecture is made.

use super::series::{MOST_PARAMETERS, Place, Progression, Series};
use super::writing::{Fraction, written_sum};

/// A sum of the parameters, each taken −1, 0 or 1 times.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Combination(pub [i64; MOST_PARAMETERS]);

impl Combination {
    pub fn of(parameter: usize) -> Combination {
        Combination(std::array::from_fn(|place| i64::from(place == parameter)))
    }

    /// All those of some parameters but 0, with the shortest first.
    pub fn all_of(parameters: &[usize]) -> Vec<Combination> {
        let mut all = vec![Combination([0; MOST_PARAMETERS])];
        for &parameter in parameters {
            for shorter in all.clone() {
                for times in [1, -1] {
                    let mut longer = shorter;
                    longer.0[parameter] = times;
                    all.push(longer);
                }
            }
        }
        all.sort_by_key(|it| it.parameters().count());
        all.split_off(1)
    }

    pub fn parameters(self) -> impl Iterator<Item = usize> {
        (0..MOST_PARAMETERS).filter(move |&place| self.0[place] != 0)
    }

    /// Of a combination and its negative, just one does.
    pub fn starts_positive(self) -> bool {
        self.0 > [0; MOST_PARAMETERS]
    }

    pub fn has_minus(self) -> bool {
        self.0.contains(&-1)
    }

    pub fn at(self, at: &Place) -> i64 {
        self.0.iter().zip(at).map(|(times, it)| times * it).sum()
    }

    /// Its text, with a number added.
    pub fn written(self, names: &[String], plus: i64) -> String {
        let terms = self.0.into_iter().zip(names.iter().cloned());
        let terms = terms.chain([(plus, String::new())]);
        written_sum(terms.map(|(times, name)| (Fraction::whole(times.into()), name)))
    }
}

#[derive(Clone, Copy)]
pub enum Constraint {
    AtLeast(Combination, i64),
    Equal(Combination, i64),
    Congruent {
        sum: Combination,
        residue: i64,
        modulus: i64,
    },
}

impl Constraint {
    fn holds(self, at: &Place) -> bool {
        match self {
            Constraint::AtLeast(sum, least) => sum.at(at) >= least,
            Constraint::Equal(sum, number) => sum.at(at) == number,
            Constraint::Congruent {
                sum,
                residue,
                modulus,
            } => sum.at(at).rem_euclid(modulus) == residue,
        }
    }

    fn in_sql(self, series: &Series, names: &[String]) -> String {
        match self {
            Constraint::AtLeast(sum, least) if !sum.0.contains(&1) => {
                let negative = Combination(sum.0.map(|times| -times));
                format!("{} <= {}", negative.written(names, 0), -least)
            }
            Constraint::AtLeast(sum, least) => format!("{} >= {least}", sum.written(names, 0)),
            Constraint::Equal(sum, number) => format!("{} = {number}", sum.written(names, 0)),
            Constraint::Congruent {
                sum,
                residue,
                modulus,
            } => {
                // In SQL a negative number has a negative remainder.
                let may_be_negative = series.rows.iter().any(|row| sum.at(&row.at) < 0);
                let taken_off = if may_be_negative { residue } else { 0 };
                let mut dividend = sum.written(names, -taken_off);
                if dividend.contains(' ') {
                    dividend = format!("({dividend})");
                }
                format!("{dividend} % {modulus} = {}", residue - taken_off)
            }
        }
    }
}

/// The choices that meet all of some constraints.
#[derive(Clone, Default)]
pub struct Domain(pub Vec<Constraint>);

impl Domain {
    /// The terms of a sequence from one of them on.
    pub fn of_terms(Progression { first, step }: Progression, skipped: usize) -> Domain {
        let sum = Combination::of(0);
        let from = Constraint::AtLeast(sum, first + step * skipped as i64);
        let in_step = Constraint::Congruent {
            sum,
            residue: first.rem_euclid(step),
            modulus: step,
        };
        Domain(
            [from]
                .into_iter()
                .chain((step > 1).then_some(in_step))
                .collect(),
        )
    }

    pub fn and(&self, more: &[Constraint]) -> Domain {
        Domain([&self.0, more].concat())
    }

    pub fn contains(&self, at: &Place) -> bool {
        self.0.iter().all(|constraint| constraint.holds(at))
    }

    /// Each constraint as a condition. `names` are the parameters, as SQL spells them.
    pub fn in_sql(&self, series: &Series, names: &[String]) -> Vec<String> {
        self.0.iter().map(|it| it.in_sql(series, names)).collect()
    }
}
