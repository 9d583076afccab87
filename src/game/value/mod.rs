//! Normal-play values: interned canonical forms.

mod arithmetic;
mod atom;
mod below_zero;
mod canonical;
mod compare;
mod days;
mod infinitesimal;
mod order_cache;
mod products;
mod temperature;
mod thermograph;
mod unfolding;

use std::hash::BuildHasher;
use std::num::NonZeroU32;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::budget::next_index;
use super::{Budget, ByPlayer, Dyadic, Error, Player, Result, with_stack_room};
use order_cache::OrderCache;

pub(crate) use atom::Atom;
pub use thermograph::Thermograph;

/// The canonical form of a short game under normal play. Equal games have equal handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value(NonZeroU32);

impl Value {
    /// The game in which neither player can move.
    pub const ZERO: Value = Value(NonZeroU32::MIN);

    pub(crate) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

pub(crate) type Options = SmallVec<[Value; 8]>;

/// A stop as its player sees it, doubled, plus one if the opponent is on move when play gets there.
///
/// A number `x` is at least `G` exactly when `2x ≥ reach[Left]`, and symmetrically for Right,
/// so these two integers settle every comparison with a number and most others.
type Reach = i128;

#[derive(Clone, Copy)]
struct ValueNode {
    reach: ByPlayer<Reach>,
    /// The infinitesimal part, if this is a number plus ups plus a nimber.
    small: Option<(i32, u32)>,
    /// Bounds of Left's and Right's options in the pool. An atom has none until they are asked
    /// for.
    bounds: Option<[u32; 3]>,
    /// The value that these options make: the node itself, unless it has a reversible move.
    canonical: Value,
}

/// Normal play: the arena of values, with the caches of every operation on them.
pub(crate) struct Values {
    /// The other theories rest on this one, and spend from here too.
    pub budget: Budget,
    nodes: Vec<ValueNode>,
    pool: Vec<Value>,
    atoms: FxHashMap<Atom, Value>,
    by_options: HashTable<(u32, Value)>,
    order: OrderCache,
    sums: FxHashMap<(Value, Value), Value>,
    negatives: Vec<Option<Value>>,
    derived: FxHashMap<(Derived, Value), Value>,
    measures: FxHashMap<(Measure, Value), u64>,
    tree_sizes: Vec<Option<u16>>,
    thermographs: Vec<Option<Box<Thermograph>>>,
    /// How many levels down a tree the recursion is now, and how many it has paid for.
    depth: usize,
    paid_depth: usize,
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
        let zero = ValueNode {
            reach: ByPlayer([0, 0]),
            small: Some((0, 0)),
            bounds: Some([0; 3]),
            canonical: Value::ZERO,
        };
        Values {
            budget,
            nodes: vec![zero],
            pool: Vec::new(),
            atoms: FxHashMap::from_iter([(Atom::number(Dyadic::ZERO), Value::ZERO)]),
            by_options: HashTable::new(),
            order: OrderCache::new(),
            sums: FxHashMap::default(),
            negatives: Vec::new(),
            derived: FxHashMap::default(),
            measures: FxHashMap::default(),
            tree_sizes: Vec::new(),
            thermographs: Vec::new(),
            depth: 0,
            paid_depth: FREE_LEVELS,
        }
    }

    #[inline]
    fn node(&self, g: Value) -> &ValueNode {
        &self.nodes[g.index()]
    }

    #[inline]
    fn slice(&self, bounds: [u32; 3], player: Player) -> &[Value] {
        &self.pool[bounds[player as usize] as usize..bounds[player as usize + 1] as usize]
    }

    fn store(&mut self, options: &ByPlayer<Options>) -> Result<[u32; 3]> {
        let mut bounds = [next_index(self.pool.len())?; 3];
        for player in Player::BOTH {
            self.pool.extend_from_slice(&options[player]);
            bounds[player as usize + 1] = next_index(self.pool.len())?;
        }
        Ok(bounds)
    }

    fn push(
        &mut self,
        reach: ByPlayer<Reach>,
        small: Option<(i32, u32)>,
        bounds: Option<[u32; 3]>,
    ) -> Result<Value> {
        let canonical = Value(NonZeroU32::MIN.saturating_add(next_index(self.nodes.len())?));
        self.nodes.push(ValueNode {
            reach,
            small,
            bounds,
            canonical,
        });
        Ok(canonical)
    }

    /// The node with exactly these sorted options, if one has been filed.
    fn find(&self, options: &ByPlayer<Options>) -> Option<Value> {
        let hash = hash_options(options);
        let same = |&(known, g): &(u32, Value)| {
            let has_options = |bounds| {
                let is_same = |player| self.slice(bounds, player) == &options[player][..];
                is_same(Player::Left) && is_same(Player::Right)
            };
            known == hash && self.node(g).bounds.is_some_and(has_options)
        };
        self.by_options.find(spread(hash), same).map(|&(_, g)| g)
    }

    /// Lets [`Values::find`] find the node `g`.
    fn file(&mut self, g: Value, options: &ByPlayer<Options>) {
        let hash = hash_options(options);
        self.by_options
            .insert_unique(spread(hash), (hash, g), |&(hash, _)| spread(hash));
    }
}

fn hash_options(options: &ByPlayer<Options>) -> u32 {
    FxBuildHasher.hash_one(options) as u32
}

fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// The entry for `g` in a cache indexed by value.
fn slot<T>(cache: &mut Vec<Option<T>>, g: Value) -> &mut Option<T> {
    if cache.len() <= g.index() {
        cache.resize_with(g.index() + 1, || None);
    }
    &mut cache[g.index()]
}

impl Values {
    /// The options of `player` in the canonical form of `g`, in no fixed order.
    pub fn moves(&mut self, g: Value, player: Player) -> Result<Options> {
        let bounds = self.bounds(g)?;
        Ok(Options::from_slice(self.slice(bounds, player)))
    }

    #[inline]
    fn bounds(&mut self, g: Value) -> Result<[u32; 3]> {
        match self.node(g).bounds {
            Some(bounds) => Ok(bounds),
            None => self.unfold_atom(g),
        }
    }

    /// The number that play reaches if `player` starts and both stop at the first number.
    pub fn stop(&self, g: Value, player: Player) -> Dyadic {
        let ticks = self.node(g).reach[player] >> 1;
        Dyadic::from_ticks(ticks)
            .expect("a stop is a stored number")
            .seen_by(player)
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
        if let Some(&Some(known)) = self.tree_sizes.get(g.index()) {
            return known.into();
        }
        let node = self.node(g);
        let mut size = 1;
        if let Some([start, _, end]) = node.bounds.filter(|_| node.small.is_none()) {
            let of_option = |place| with_stack_room(|| self.tree_size(self.pool[place as usize]));
            size = (start..end).map(of_option).sum();
        }
        let size = u16::try_from(size).unwrap_or(u16::MAX);
        *slot(&mut self.tree_sizes, g) = Some(size);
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
