//! The exact search for a finite quotient. It halts if and only if the quotient is finite.
//!
//! The outcomes of all sums make one [`OutcomeFunction`]. Two sums are equivalent when they shift it to
//! the same function, so the quotient is its orbit under the generators' shifts.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::certificate::{MOST_ELEMENTS, Monoid};
use super::generators::{GeneratorOptions, GeneratorSum, Generators};
use super::lasso::{Lasso, OutcomeFunction, OutcomeFunctions, Players, STEPS_OF_AN_ENTRY};
use crate::game::{Budget, Error, Result, with_stack_room};

/// What it has found stays valid when the budget runs out.
pub struct OrbitSearch<'a> {
    /// For each generator, its distinct options and who has them.
    moves: Vec<Vec<(&'a GeneratorSum, Players)>>,
    functions: OutcomeFunctions,
    solved: FxHashMap<(u32, OutcomeFunction, Players), OutcomeFunction>,
}

fn moves_of(options: &GeneratorOptions) -> Vec<(&GeneratorSum, Players)> {
    let distinct = BTreeSet::from_iter(options.0.iter().flatten());
    let movers = |sum| Players::those_who(|player| options[player].binary_search(sum).is_ok());
    distinct.into_iter().map(|sum| (sum, movers(sum))).collect()
}

impl<'a> OrbitSearch<'a> {
    pub fn new(generators: &'a Generators) -> OrbitSearch<'a> {
        OrbitSearch {
            moves: generators.0.iter().map(moves_of).collect(),
            functions: OutcomeFunctions::new(),
            solved: FxHashMap::default(),
        }
    }

    /// The quotient of the first `count` generators.
    pub fn quotient(&mut self, budget: &mut Budget, count: usize) -> Result<Monoid> {
        let no_wins = OutcomeFunction::constant(Players::NEITHER);
        let identity = self.outcomes(budget, count, no_wins, Players::BOTH)?;
        let mut elements = vec![identity];
        let mut places = FxHashMap::from_iter([(identity, 0)]);
        let mut products = vec![Vec::new(); count];
        let mut next = 0;
        while let Some(&element) = elements.get(next) {
            if elements.len() > MOST_ELEMENTS {
                return Err(Error::OverBudget);
            }
            budget.spend(count)?;
            for (generator, products) in products.iter_mut().enumerate() {
                let product = self.functions.shift(budget, element, generator)?;
                products.push(*places.entry(product).or_insert_with(|| {
                    elements.push(product);
                    elements.len() - 1
                }));
            }
            next += 1;
        }
        let outcome = |&element: &OutcomeFunction| self.functions.outcome_of_nothing(element);
        Ok(Monoid {
            outcomes: elements.iter().map(outcome).collect(),
            products,
        })
    }

    /// The outcomes of sums of the first `count` generators beside a fixed sum of later ones.
    /// `wins` says who wins by moving in the fixed sum, and the `stuck` have no move in it.
    fn outcomes(
        &mut self,
        budget: &mut Budget,
        count: usize,
        wins: OutcomeFunction,
        stuck: Players,
    ) -> Result<OutcomeFunction> {
        if wins.as_constant() == Some(Players::BOTH) {
            return Ok(wins);
        }
        let Some(last) = count.checked_sub(1) else {
            let winners = wins.as_constant().expect("it depends on no generator");
            let wins = |player| winners.has(player) || stuck.has(player);
            return Ok(OutcomeFunction::constant(Players::those_who(wins)));
        };
        let key = (count as u32, wins, stuck);
        if let Some(&known) = self.solved.get(&key) {
            return Ok(known);
        }
        let lasso = with_stack_room(|| self.slices(budget, last, wins, stuck))?;
        let outcomes = self.functions.intern(budget, last, lasso)?;
        self.functions.store(budget, STEPS_OF_AN_ENTRY)?;
        self.solved.insert(key, outcomes);
        Ok(outcomes)
    }

    /// Those outcomes for 0, 1, 2, … copies of the last generator, until they must repeat.
    fn slices(
        &mut self,
        budget: &mut Budget,
        last: usize,
        wins: OutcomeFunction,
        stuck: Players,
    ) -> Result<Lasso> {
        let wins = self.functions.along(wins, last);
        let can_move = |player| self.moves[last].iter().any(|it| it.1.has(player));
        let still_stuck = Players::those_who(|player| stuck.has(player) && !can_move(player));
        let mut lasso = Lasso::default();
        let mut seen = FxHashMap::default();
        let mut slice = self.outcomes(budget, last, wins.slice(0), stuck)?;
        loop {
            // A slice and the place in `wins` of the next one decide all that follows.
            let copies = lasso.slices.len();
            match seen.entry((slice, wins.place(copies + 1))) {
                Entry::Vacant(first_time) => first_time.insert(copies),
                Entry::Occupied(earlier) => {
                    lasso.cycle_start = *earlier.get();
                    return Ok(lasso);
                }
            };
            lasso.slices.push(slice);
            let next_wins = self.with_moves_in(budget, last, wins.slice(copies + 1), slice)?;
            slice = self.outcomes(budget, last, next_wins, still_stuck)?;
        }
    }

    /// `wins`, and the wins by a move in `generator`. `rest` has the outcomes with one copy fewer.
    fn with_moves_in(
        &mut self,
        budget: &mut Budget,
        generator: usize,
        mut wins: OutcomeFunction,
        rest: OutcomeFunction,
    ) -> Result<OutcomeFunction> {
        budget.spend(1 + self.moves[generator].len())?;
        for &(option, movers) in &self.moves[generator] {
            let mut after_move = rest;
            for &part in option.iter().rev() {
                after_move = self.functions.shift(budget, after_move, part)?;
            }
            wins = self.functions.with_move(budget, wins, after_move, movers)?;
        }
        Ok(wins)
    }
}
