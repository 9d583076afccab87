//! Functions from sums of generators to outcomes, interned.
//!
//! A function of the first j generators is kept as its slices for 0, 1, 2, … copies of the last of
//! them: a shortest prefix and then a shortest cycle. Each slice is a function of the generators
//! before. So equal functions have equal handles.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};

use crate::game::{Budget, ByPlayer, Error, Outcome, Player, Result, with_stack_room};

/// The steps charged for an entry of a hash table, so that a step stands for at most 12 bytes.
pub const STEPS_OF_AN_ENTRY: usize = 4;
/// The steps that may go into storage whatever the budget: about a gigabyte.
const MOST_STORED: usize = 100_000_000;

/// A set of players, as two bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Players(u8);

impl Players {
    pub const NEITHER: Players = Players(0);
    pub const BOTH: Players = Players(3);

    pub fn those_who(test: impl Fn(Player) -> bool) -> Players {
        Players(u8::from(test(Player::Left)) | u8::from(test(Player::Right)) << 1)
    }

    pub fn has(self, player: Player) -> bool {
        self.0 >> player as u8 & 1 == 1
    }
}

/// For each sum, the players who win it moving first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OutcomeFunction(u32);

impl OutcomeFunction {
    pub fn constant(winners: Players) -> OutcomeFunction {
        OutcomeFunction(winners.0.into())
    }

    pub fn as_constant(self) -> Option<Players> {
        (self.0 <= Players::BOTH.0.into()).then_some(Players(self.0 as u8))
    }
}

/// A function's slices along one generator.
#[derive(Default)]
pub struct Lasso {
    pub slices: SmallVec<[OutcomeFunction; 8]>,
    /// The place that follows the last.
    pub cycle_start: usize,
}

impl Lasso {
    /// Where the slice for so many copies is.
    pub fn place(&self, copies: usize) -> usize {
        match copies < self.slices.len() {
            true => copies,
            false => self.cycle_start + (copies - self.cycle_start) % self.cycle_length(),
        }
    }

    pub fn slice(&self, copies: usize) -> OutcomeFunction {
        self.slices[self.place(copies)]
    }

    fn cycle_length(&self) -> usize {
        self.slices.len() - self.cycle_start
    }

    fn shorten(&mut self) {
        let cycle = &self.slices[self.cycle_start..];
        let is_period = |&period: &usize| {
            cycle.len().is_multiple_of(period) && cycle[period..] == cycle[..cycle.len() - period]
        };
        let period = (1..cycle.len()).find(is_period).unwrap_or(cycle.len());
        self.slices.truncate(self.cycle_start + period);
        while self.cycle_start > 0 && self.slices.last() == self.slices.get(self.cycle_start - 1) {
            self.slices.pop();
            self.cycle_start -= 1;
        }
    }
}

#[derive(Clone, Copy, Default)]
struct FunctionNode {
    /// One more than the place of the last generator that it depends on.
    level: u32,
    start: u32,
    length: u32,
    cycle_start: u32,
}

impl FunctionNode {
    fn key(self, pool: &[OutcomeFunction]) -> (u32, u32, &[OutcomeFunction]) {
        let slices = &pool[self.start as usize..][..self.length as usize];
        (self.level, self.cycle_start, slices)
    }
}

/// The arena of functions.
pub struct OutcomeFunctions {
    nodes: Vec<FunctionNode>,
    pool: Vec<OutcomeFunction>,
    interned: HashTable<OutcomeFunction>,
    shifts: FxHashMap<(OutcomeFunction, u32), OutcomeFunction>,
    unions: FxHashMap<(OutcomeFunction, OutcomeFunction, Players), OutcomeFunction>,
    stored: usize,
}

impl OutcomeFunctions {
    pub fn new() -> OutcomeFunctions {
        const CONSTANTS: usize = 4;
        OutcomeFunctions {
            nodes: vec![FunctionNode::default(); CONSTANTS],
            pool: Vec::new(),
            interned: HashTable::new(),
            shifts: FxHashMap::default(),
            unions: FxHashMap::default(),
            stored: 0,
        }
    }

    /// Pays for what is about to be kept.
    pub fn store(&mut self, budget: &mut Budget, steps: usize) -> Result<()> {
        budget.spend(steps)?;
        self.stored += steps;
        match self.stored <= MOST_STORED {
            true => Ok(()),
            false => Err(Error::OverBudget),
        }
    }

    fn level(&self, function: OutcomeFunction) -> usize {
        self.nodes[function.0 as usize].level as usize
    }

    /// The slices along `generator` of a function that depends on no later one.
    pub fn along(&self, function: OutcomeFunction, generator: usize) -> Lasso {
        if self.level(function) <= generator {
            return Lasso {
                slices: smallvec![function],
                cycle_start: 0,
            };
        }
        let (_, cycle_start, slices) = self.nodes[function.0 as usize].key(&self.pool);
        Lasso {
            slices: SmallVec::from_slice(slices),
            cycle_start: cycle_start as usize,
        }
    }

    /// The function that has these slices along `generator`.
    pub fn intern(
        &mut self,
        budget: &mut Budget,
        generator: usize,
        mut lasso: Lasso,
    ) -> Result<OutcomeFunction> {
        lasso.shorten();
        if let [only] = lasso.slices[..] {
            return Ok(only);
        }
        let node = FunctionNode {
            level: generator as u32 + 1,
            start: self.pool.len() as u32,
            length: lasso.slices.len() as u32,
            cycle_start: lasso.cycle_start as u32,
        };
        let key = (node.level, node.cycle_start, &lasso.slices[..]);
        let hash = FxBuildHasher.hash_one(key);
        let is_equal =
            |known: &OutcomeFunction| self.nodes[known.0 as usize].key(&self.pool) == key;
        if let Some(&known) = self.interned.find(hash, is_equal) {
            return Ok(known);
        }
        self.store(budget, STEPS_OF_AN_ENTRY + lasso.slices.len())?;
        let function = OutcomeFunction(self.nodes.len() as u32);
        self.nodes.push(node);
        self.pool.extend_from_slice(&lasso.slices);
        self.interned.insert_unique(hash, function, |known| {
            FxBuildHasher.hash_one(self.nodes[known.0 as usize].key(&self.pool))
        });
        Ok(function)
    }

    /// What the function gives for the empty sum.
    pub fn outcome_of_nothing(&self, mut function: OutcomeFunction) -> Outcome {
        loop {
            if let Some(winners) = function.as_constant() {
                return Outcome::from_first_wins(ByPlayer::new(|player| winners.has(player)));
            }
            function = self.pool[self.nodes[function.0 as usize].start as usize];
        }
    }

    /// The function that gives for x what this one gives for x + `generator`.
    pub fn shift(
        &mut self,
        budget: &mut Budget,
        function: OutcomeFunction,
        generator: usize,
    ) -> Result<OutcomeFunction> {
        if self.level(function) <= generator {
            return Ok(function);
        }
        let key = (function, generator as u32);
        if let Some(&known) = self.shifts.get(&key) {
            return Ok(known);
        }
        let last = self.level(function) - 1;
        let mut lasso = self.along(function, last);
        budget.spend(lasso.slices.len())?;
        if last == generator {
            lasso.slices.push(lasso.slices[lasso.cycle_start]);
            lasso.slices.remove(0);
        } else {
            with_stack_room(|| {
                lasso.slices.iter_mut().try_for_each(|slice| {
                    *slice = self.shift(budget, *slice, generator)?;
                    Ok(())
                })
            })?;
        }
        let shifted = self.intern(budget, last, lasso)?;
        self.store(budget, STEPS_OF_AN_ENTRY)?;
        self.shifts.insert(key, shifted);
        Ok(shifted)
    }

    /// `wins`, and a win for each of the `movers` wherever their opponent loses in `after_move`.
    pub fn with_move(
        &mut self,
        budget: &mut Budget,
        wins: OutcomeFunction,
        after_move: OutcomeFunction,
        movers: Players,
    ) -> Result<OutcomeFunction> {
        if wins.as_constant() == Some(Players::BOTH)
            || after_move.as_constant() == Some(Players::BOTH)
        {
            return Ok(wins);
        }
        if let Some((winners, repliers)) = wins.as_constant().zip(after_move.as_constant()) {
            return Ok(OutcomeFunction::constant(Players::those_who(|player| {
                winners.has(player) || movers.has(player) && !repliers.has(player.opponent())
            })));
        }
        let key = (wins, after_move, movers);
        if let Some(&known) = self.unions.get(&key) {
            return Ok(known);
        }
        let last = self.level(wins).max(self.level(after_move)) - 1;
        let before = self.along(wins, last);
        let after = self.along(after_move, last);
        let cycle_start = before.cycle_start.max(after.cycle_start);
        let mut cycle_length = before.cycle_length();
        while !cycle_length.is_multiple_of(after.cycle_length()) {
            cycle_length += before.cycle_length();
        }
        self.store(budget, STEPS_OF_AN_ENTRY + cycle_start + cycle_length)?;
        let slice =
            |copies| self.with_move(budget, before.slice(copies), after.slice(copies), movers);
        let slices = (0..cycle_start + cycle_length).map(slice);
        let lasso = Lasso {
            slices: with_stack_room(|| slices.collect::<Result<_>>())?,
            cycle_start,
        };
        let union = self.intern(budget, last, lasso)?;
        self.unions.insert(key, union);
        Ok(union)
    }
}
