//! All that is known of the quotient of one closure.

use super::certificate::{HeapPeriod, Monoid};
use super::check::{self, Refusal};
use super::finite::{FiniteSearch, Stage};
use super::generators::Generators;
use super::guess::Model;
use super::infinite::{self, Infinite};
use crate::game::{Budget, Outcome};

/// Most finite quotients are found in so few steps that no witness need be looked for.
const STEPS_OF_A_FIRST_TRY: u64 = 100_000;
/// The search for a witness gets this share of the budget.
const WITNESS_SHARE: u64 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Finite(Monoid),
    Infinite(Infinite),
    /// A limit was reached, which proves nothing. This is the quotient of as many of the first
    /// generators as were solved.
    Unknown(Monoid),
}

impl Verdict {
    pub fn name(&self) -> &'static str {
        match self {
            Verdict::Finite(_) => "finite",
            Verdict::Infinite(_) => "infinite",
            Verdict::Unknown(_) => "unknown",
        }
    }
}

#[derive(Clone, Debug)]
pub struct SolvedClosure {
    /// Those that the certificate is about. Of heaps, they may be only the first.
    pub generators: Generators,
    /// How many the closure has, unless they were too many to count.
    pub all_generators: Option<usize>,
    pub verdict: Verdict,
    /// The finite quotients of its first generators.
    pub stages: Vec<Stage>,
    /// If the generators are heaps, and the verdict holds for all larger heaps too.
    pub period: Option<HeapPeriod>,
}

impl SolvedClosure {
    /// Uses what is left of the budget.
    pub fn find(budget: &mut Budget, generators: Generators) -> SolvedClosure {
        let mut finite = FiniteSearch::new(&generators);
        let mut infinite = None;
        if !generators.is_impartial() {
            let steps = STEPS_OF_A_FIRST_TRY.min(budget.steps_left() / WITNESS_SHARE);
            let first_try = budget.with_part(steps, |budget| finite.finish(budget));
            if first_try.is_err() {
                let steps = budget.steps_left() / WITNESS_SHARE;
                let look = |budget: &mut Budget| infinite::find(budget, &generators);
                infinite = budget.with_part(steps, look).ok().flatten();
            }
        }
        let verdict = match infinite {
            Some(infinite) => Verdict::Infinite(infinite),
            None if finite.finish(budget).is_ok() => Verdict::Finite(finite.monoid),
            None => Verdict::Unknown(finite.monoid),
        };
        SolvedClosure {
            stages: finite.stages,
            all_generators: Some(generators.len()),
            generators,
            verdict,
            period: None,
        }
    }

    /// For a closure whose generators are too many to list.
    pub fn unknown() -> SolvedClosure {
        SolvedClosure {
            generators: Generators::default(),
            all_generators: None,
            verdict: Verdict::Unknown(Monoid::of_nothing()),
            stages: Vec::new(),
            period: None,
        }
    }

    pub(super) fn covers_all_generators(&self) -> bool {
        self.period.is_some() || self.all_generators == Some(self.generators.len())
    }

    /// Whether the whole quotient is proved to be the integers.
    pub fn is_integers(&self) -> bool {
        matches!(self.verdict, Verdict::Infinite(_))
            && self.images().is_some()
            && self.covers_all_generators()
    }

    /// Each listed generator's element or weight, if they all have one.
    pub fn images(&self) -> Option<Vec<i64>> {
        match &self.verdict {
            Verdict::Finite(monoid) => {
                Some(monoid.products.iter().map(|it| it[0] as i64).collect())
            }
            Verdict::Infinite(infinite) => infinite.weighting.weights.iter().copied().collect(),
            Verdict::Unknown(_) => None,
        }
    }

    /// That of a sum of generators, if the certificate covers them all.
    pub fn outcome(&self, mut parts: impl Iterator<Item = usize>) -> Option<Outcome> {
        match &self.verdict {
            Verdict::Finite(monoid) | Verdict::Unknown(monoid) => {
                let add = |sum: usize, part| Some(monoid.products.get::<usize>(part)?[sum]);
                Some(monoid.outcomes[parts.try_fold(0, add)?])
            }
            Verdict::Infinite(Infinite { weighting, .. }) => {
                let weights = parts.map(|part| *weighting.weights.get(part)?);
                Some(weighting.outcome(weights.sum::<Option<i64>>()?))
            }
        }
    }

    /// Has the checker confirm all that [`outcome`](Self::outcome) and the verdict rest on.
    /// `most_taken` is given for an octal game.
    pub fn check(&self, most_taken: Option<usize>) -> Result<(), Refusal> {
        let generators = &self.generators.0;
        match &self.verdict {
            Verdict::Finite(_) if !self.covers_all_generators() => {
                return Err(Refusal::new("it leaves out some generators"));
            }
            Verdict::Finite(monoid) => check::monoid(generators, monoid)?,
            Verdict::Unknown(monoid) => {
                check::monoid(&generators[..monoid.products.len()], monoid)?
            }
            Verdict::Infinite(Infinite { witness, weighting }) => {
                check::weighting(generators, weighting)?;
                check::witness(generators, weighting, witness)?;
            }
        }
        self.period.map_or(Ok(()), |period| {
            check::heap_period(&self.images().unwrap_or_default(), most_taken, period)
        })
    }
}
