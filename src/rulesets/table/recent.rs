//! The values of recent lists of options. Most boards have the same few as many others.

use std::hash::Hasher;

use rustc_hash::FxHasher;
use smallvec::SmallVec;

use crate::game::{ByPlayer, Engine, Result, Value};

const ENTRIES: usize = 1 << 13;
/// With its value, a key fills half a cache line.
const KEY_LENGTH: usize = 7;

/// Left's options from the start, and Right's from the end, with a gap between.
type Key = [Option<Value>; KEY_LENGTH];

/// Each list has one place, where it replaces what was there.
pub struct RecentOptions(Vec<(Key, Value)>);

impl RecentOptions {
    pub fn new() -> RecentOptions {
        // A game with no options is 0.
        RecentOptions(vec![([None; KEY_LENGTH], Value::ZERO); ENTRIES])
    }

    #[inline(always)]
    pub fn canonical(
        &mut self,
        engine: &mut Engine,
        options: ByPlayer<SmallVec<[Value; 8]>>,
    ) -> Result<Value> {
        let [left, right] = &options.0;
        if left.len() + right.len() >= KEY_LENGTH {
            return engine.canonical(options);
        }
        let key: Key = std::array::from_fn(|place| {
            let from_end = KEY_LENGTH - 1 - place;
            left.get(place).or(right.get(from_end)).copied()
        });
        let mut hasher = FxHasher::default();
        for option in key {
            hasher.write_usize(option.map_or(0, |option| option.index() + 1));
        }
        let entry = &mut self.0[hasher.finish() as usize % ENTRIES];
        if entry.0 != key {
            *entry = (key, engine.canonical(options)?);
        }
        Ok(entry.1)
    }
}
