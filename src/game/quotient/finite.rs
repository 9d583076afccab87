//! Finite quotients, one generator after another.
//!
//! Most generators add no element. The exact search slows down with each one that it takes in, so
//! it is called only for a generator that has no image in the quotient so far.

use super::certificate::Monoid;
use super::check;
use super::generators::Generators;
use super::guess::{Model, Transition};
use super::orbit::OrbitSearch;
use crate::game::{Budget, Error, Outcome, Result};

/// So many of the checker's innermost operations take the time of one step.
const CHECKS_IN_A_STEP: usize = 16;

/// The order of the quotient of the first generators, from a number of them at which it grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    pub generators: usize,
    pub elements: usize,
}

impl Monoid {
    /// The quotient of no generators.
    pub(super) fn of_nothing() -> Monoid {
        Monoid {
            outcomes: vec![Outcome::N],
            products: Vec::new(),
        }
    }
}

/// It can go on after the budget has run out.
pub struct FiniteSearch<'a> {
    generators: &'a Generators,
    orbits: OrbitSearch<'a>,
    /// The quotient of as many generators as have been solved.
    pub monoid: Monoid,
    pub stages: Vec<Stage>,
}

impl<'a> FiniteSearch<'a> {
    pub fn new(generators: &'a Generators) -> FiniteSearch<'a> {
        FiniteSearch {
            generators,
            orbits: OrbitSearch::new(generators),
            monoid: Monoid::of_nothing(),
            stages: Vec::new(),
        }
    }

    fn solved(&self) -> usize {
        self.monoid.products.len()
    }

    /// Solves all the generators, or fails with [`Error::OverBudget`].
    pub fn finish(&mut self, budget: &mut Budget) -> Result<()> {
        while self.solved() < self.generators.len() {
            let guessed = self.with_guesses(budget)?;
            self.keep_what_is_proved(budget, guessed)?;
            if self.solved() == self.generators.len() {
                break;
            }
            let larger = self.orbits.quotient(budget, self.solved() + 1)?;
            if larger.outcomes.len() > self.monoid.outcomes.len() {
                self.stages.push(Stage {
                    generators: larger.products.len(),
                    elements: larger.outcomes.len(),
                });
            }
            self.monoid = larger;
        }
        Ok(())
    }

    /// The same elements, with images for as many more generators as seem to have one.
    fn with_guesses(&self, budget: &mut Budget) -> Result<Monoid> {
        let table = AdditionTable::of(budget, &self.monoid)?;
        let mut guessed = self.monoid.clone();
        let transition = |monoid: &Monoid, generator: usize, image: usize| {
            let options = &self.generators.0[generator];
            Transition::of_generator(&table, image, options, |part| monoid.products[part][0])
        };
        let mut contexts = vec![Transition::default(); table.sums.len()];
        for &(element, earlier, generator) in &table.recipes {
            let part = transition(&guessed, generator, guessed.products[generator][0]);
            contexts[element] = contexts[earlier].plus(&table, &part);
            budget.spend(contexts[element].option_count())?;
        }
        for generator in self.solved()..self.generators.len() {
            let unplaced = transition(&guessed, generator, 0);
            let elements = 0..table.sums.len();
            match unplaced.with_fitting_image(budget, &table, elements, &contexts)? {
                Some(placed) => guessed.products.push(table.products_with(placed.image)),
                None => break,
            }
        }
        Ok(guessed)
    }

    /// Keeps the longest run of guesses that the checker accepts.
    fn keep_what_is_proved(&mut self, budget: &mut Budget, guessed: Monoid) -> Result<()> {
        let mut count = guessed.products.len();
        let mut least_refused = count + 1;
        while least_refused > self.solved() + 1 {
            let candidate = Monoid {
                outcomes: guessed.outcomes.clone(),
                products: guessed.products[..count].to_vec(),
            };
            let pairs = candidate.outcomes.len().pow(2);
            let checks = pairs.checked_mul(count).ok_or(Error::OverBudget)?;
            budget.spend(count + checks / CHECKS_IN_A_STEP)?;
            match check::monoid(&self.generators.0[..count], &candidate) {
                Ok(()) => self.monoid = candidate,
                Err(_) => least_refused = count,
            }
            count = self.solved().midpoint(least_refused);
        }
        Ok(())
    }
}

/// The sum of any two elements of a monoid.
struct AdditionTable {
    outcomes: Vec<Outcome>,
    sums: Vec<Vec<u16>>,
    /// Each element but the identity, with an earlier one and a generator that add up to it.
    recipes: Vec<(usize, usize, usize)>,
}

impl AdditionTable {
    fn of(budget: &mut Budget, monoid: &Monoid) -> Result<AdditionTable> {
        let order = monoid.outcomes.len();
        budget.spend(order * (order + monoid.products.len()) / 8)?;
        let mut sums = vec![Vec::new(); order];
        sums[0] = (0..order as u16).collect();
        let mut recipes = Vec::new();
        // The search numbers the elements in the order in which it reaches them.
        for earlier in 0..order {
            for (generator, products) in monoid.products.iter().enumerate() {
                let element = products[earlier];
                if sums[element].is_empty() {
                    let with_generator = |&sum: &u16| products[usize::from(sum)] as u16;
                    sums[element] = sums[earlier].iter().map(with_generator).collect();
                    recipes.push((element, earlier, generator));
                }
            }
        }
        Ok(AdditionTable {
            outcomes: monoid.outcomes.clone(),
            sums,
            recipes,
        })
    }

    fn products_with(&self, element: usize) -> Vec<usize> {
        self.sums[element].iter().map(|&sum| sum.into()).collect()
    }
}

impl Model for AdditionTable {
    type Element = usize;

    fn add(&self, a: usize, b: usize) -> usize {
        self.sums[a][b].into()
    }

    fn outcome(&self, element: usize) -> Outcome {
        self.outcomes[element]
    }
}
