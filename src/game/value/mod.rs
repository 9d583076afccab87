//! Normal-play values: interned canonical forms.

mod arena;
mod arithmetic;
mod atom;
mod below_zero;
mod by_value;
mod canonical;
mod compare;
mod days;
mod handle;
mod infinitesimal;
mod order_cache;
mod products;
mod temperature;
mod thermograph;
mod unfolding;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Budget, ByPlayer, Dyadic, Error, Player, Result, with_stack_room};
use arena::{Arena, SharedArena, ValueNode};
use order_cache::{OrderCache, SharedOrder};

pub(super) use arena::Reach;
pub(crate) use atom::Atom;
pub(super) use by_value::{ByValue, SharedByValue};
pub(super) use canonical::NO_MOVE;
pub(crate) use handle::Options;
pub use handle::Value;
pub use thermograph::Thermograph;

/// Normal play: the arena of values, with the caches of every operation on them.
pub(crate) struct Values {
    /// The other theories rest on this one, and spend from here too.
    pub budget: Budget,
    arena: Arena,
    atoms: FxHashMap<Atom, Value>,
    order: OrderCache,
    sums: FxHashMap<(Value, Value), Value>,
    negatives: ByValue<Value>,
    derived: FxHashMap<(Derived, Value), Value>,
    measures: FxHashMap<(Measure, Value), u64>,
    tree_sizes: ByValue<u16>,
    thermographs: ByValue<Box<Thermograph>>,
    /// How many levels down a tree the recursion is now, and how many it has paid for.
    depth: usize,
    paid_depth: usize,
}

/// What the engines of several threads keep in common. Their handles then mean the same.
#[derive(Default)]
pub(super) struct SharedValues {
    arena: Arc<SharedArena>,
    order: Arc<SharedOrder>,
    negatives: Arc<SharedByValue<Value>>,
    thermographs: Arc<SharedByValue<Box<Thermograph>>>,
}

/// A recursion holds about a kilobyte at each level. Down a tall atom such as `^100000000` that is
/// nearly all its memory, so past the free levels the budget pays for each that is deeper than any
/// before.
const STEPS_FOR_A_LEVEL: usize = 256;
const FREE_LEVELS: usize = 1_000_000;

/// An operation from values to values whose results are cached.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Derived {
    Cooled(Value),
    Heated(Value),
    Reduced,
    Unstarred,
    Weight,
    NortonProduct(Value),
    ConwayProduct(Value),
    Overheated(Value, Value),
    NumbersAsUps(i32),
}

/// A number read off a value's tree, whose results are cached.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Measure {
    Birthday,
    LargeParts,
    RemoteStar,
    Spread,
    StopCount,
}

impl Values {
    pub fn new(budget: Budget) -> Values {
        Values {
            budget,
            arena: Arena::own(),
            atoms: arena::only_zero(),
            order: OrderCache::new(None),
            sums: FxHashMap::default(),
            negatives: ByValue::default(),
            derived: FxHashMap::default(),
            measures: FxHashMap::default(),
            tree_sizes: ByValue::default(),
            thermographs: ByValue::default(),
            depth: 0,
            paid_depth: FREE_LEVELS,
        }
    }

    pub(super) fn joining(shared: &SharedValues, budget: Budget) -> Values {
        Values {
            arena: Arena::Shared(shared.arena.clone()),
            order: OrderCache::new(Some(shared.order.clone())),
            negatives: ByValue::Shared(shared.negatives.clone()),
            thermographs: ByValue::Shared(shared.thermographs.clone()),
            ..Values::new(budget)
        }
    }

    #[inline(always)]
    fn node(&self, g: Value) -> &ValueNode {
        self.arena.node(g)
    }

    /// The options of `player` in the canonical form of `g`, in no fixed order.
    pub fn moves(&mut self, g: Value, player: Player) -> Result<Options> {
        Ok(Options::from_slice(self.options(g, player)?))
    }

    #[inline(always)]
    fn options(&mut self, g: Value, player: Player) -> Result<&[Value]> {
        if self.arena.options(g, player).is_none() {
            self.unfold_atom(g)?;
        }
        Ok(self.arena.options(g, player).expect("they are set above"))
    }

    /// The number that play reaches if `player` starts and both stop at the first number.
    pub fn stop(&self, g: Value, player: Player) -> Dyadic {
        let ticks = self.node(g).reach[player] >> 1;
        Dyadic::from_ticks(ticks)
            .expect("a stop is a stored number")
            .seen_by(player)
    }

    #[inline]
    pub(super) fn reach(&self, g: Value, player: Player) -> Reach {
        self.node(g).reach[player]
    }

    /// The day on which `g` is born: the height of its canonical form.
    pub fn birthday(&mut self, g: Value) -> Result<u64> {
        match self.as_atom(g) {
            Some(atom) => Ok(atom.birthday()),
            None => self.measured(Measure::Birthday, g, |values, option| {
                Ok(values.birthday(option)? + 1)
            }),
        }
    }

    /// 1 for a number; otherwise the sum of this over all the options of the canonical form.
    pub fn stop_count(&mut self, g: Value) -> Result<u64> {
        if self.as_number(g).is_some() {
            return Ok(1);
        }
        self.measured_by(u64::checked_add, Measure::StopCount, g, Values::stop_count)
    }

    /// The leaves of the canonical form, if an atom counts as one, up to 2¹⁶. It is a guide to the
    /// work of adding `g` to another value.
    pub fn tree_size(&mut self, g: Value) -> u64 {
        if let Some(&known) = self.tree_sizes.get(g) {
            return known.into();
        }
        let mut size = 1;
        if self.node(g).small.is_none() {
            let sides =
                Player::BOTH.map(|player| self.arena.options(g, player).unwrap_or_default());
            let options = Options::from_iter(sides.into_iter().flatten().copied());
            let of_option = |option| with_stack_room(|| self.tree_size(option));
            size = options.into_iter().map(of_option).sum();
        }
        let size = u16::try_from(size).unwrap_or(u16::MAX);
        self.tree_sizes.set(g, size);
        size.into()
    }

    /// Applies `change` to every option of `g`.
    fn map_options(
        &mut self,
        g: Value,
        mut change: impl FnMut(&mut Values, Value, Player) -> Result<Value>,
    ) -> Result<ByPlayer<Options>> {
        if self.depth == self.paid_depth {
            self.budget.spend(STEPS_FOR_A_LEVEL)?;
            self.paid_depth += 1;
        }
        self.depth += 1;
        let changed = with_stack_room(|| {
            ByPlayer::try_new(|player| {
                let mut options = self.moves(g, player)?;
                self.budget.spend(options.len())?;
                for option in &mut options {
                    *option = change(self, *option, player)?;
                }
                Ok(options)
            })
        });
        self.depth -= 1;
        changed
    }

    /// The game whose options are those of `g`, changed; cached as `operation`.
    fn rebuilt(
        &mut self,
        operation: Derived,
        g: Value,
        change: impl FnMut(&mut Values, Value, Player) -> Result<Value>,
    ) -> Result<Value> {
        self.cached(operation, g, |values| {
            let options = values.map_options(g, change)?;
            values.canonical(options)
        })
    }

    fn cached(
        &mut self,
        operation: Derived,
        g: Value,
        compute: impl FnOnce(&mut Values) -> Result<Value>,
    ) -> Result<Value> {
        if let Some(&known) = self.derived.get(&(operation, g)) {
            return Ok(known);
        }
        let result = compute(self)?;
        self.derived.insert((operation, g), result);
        Ok(result)
    }

    /// The largest `of_option` over the options of `g`; cached as `measure`.
    fn measured(
        &mut self,
        measure: Measure,
        g: Value,
        of_option: fn(&mut Values, Value) -> Result<u64>,
    ) -> Result<u64> {
        let larger = |largest: u64, next| Some(largest.max(next));
        self.measured_by(larger, measure, g, of_option)
    }

    /// The same, with the options' measures combined in another way, starting from 0. `None` is an
    /// overflow.
    fn measured_by(
        &mut self,
        combine: fn(u64, u64) -> Option<u64>,
        measure: Measure,
        g: Value,
        of_option: fn(&mut Values, Value) -> Result<u64>,
    ) -> Result<u64> {
        if let Some(&known) = self.measures.get(&(measure, g)) {
            return Ok(known);
        }
        let mut combined = 0;
        self.map_options(g, |values, option, _| {
            combined = combine(combined, of_option(values, option)?).ok_or(Error::Overflow)?;
            Ok(option)
        })?;
        self.measures.insert((measure, g), combined);
        Ok(combined)
    }
}
