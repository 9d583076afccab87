//! The values of recent lists of options. Most boards have the same few as many others.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::game::{Engine, Result, Value};

const ENTRIES: usize = 1 << 12;
/// A player's list is one word, if it is this short and its handles are this small.
const MOST_OPTIONS: usize = 3;
const HANDLE_BITS: u32 = 21;

/// Each pair of lists has one place, where it replaces what was there.
pub struct RecentOptions(Box<[([u64; 2], Value); ENTRIES]>);

#[inline(always)]
fn packed(options: &[Value]) -> Option<u64> {
    let push = |word: u64, option: &Value| {
        let handle = option.index() as u64 + 1;
        (handle >> HANDLE_BITS == 0).then_some(word << HANDLE_BITS | handle)
    };
    options
        .iter()
        .try_fold(0, push)
        .filter(|_| options.len() <= MOST_OPTIONS)
}

impl RecentOptions {
    pub fn new() -> RecentOptions {
        // A game with no options is 0.
        RecentOptions(Box::new([([0, 0], Value::ZERO); ENTRIES]))
    }

    #[inline(always)]
    pub fn value(&mut self, engine: &mut Engine, left: &[Value], right: &[Value]) -> Result<Value> {
        let Some(key) = packed(left).zip(packed(right)) else {
            return engine.value_from_options(left, right);
        };
        let ([known_left, known_right], value) =
            &mut self.0[FxBuildHasher.hash_one(key) as usize % ENTRIES];
        if (*known_left, *known_right) != key {
            *value = engine.value_from_options(left, right)?;
            (*known_left, *known_right) = key;
        }
        Ok(*value)
    }
}
