//! The values of the components solved so far.

use rustc_hash::FxHashMap;

use super::Ruleset;
use crate::game::Value;

const PAGE: usize = 32;

/// A large census waits mostly on memory. Components with an address are kept in pages, so that
/// those which are asked for together share a cache line; the rest are hashed one by one.
pub struct Memo<R: Ruleset> {
    starts: FxHashMap<u64, usize>,
    pages: Vec<Option<Value>>,
    others: FxHashMap<R::Position, Value>,
}

impl<R: Ruleset> Memo<R> {
    pub fn new() -> Self {
        Memo {
            starts: FxHashMap::default(),
            pages: Vec::new(),
            others: FxHashMap::default(),
        }
    }

    #[inline]
    pub fn get(&self, ruleset: &R, component: &R::Position) -> Option<Value> {
        match ruleset.address(component) {
            Some(address) => {
                self.pages[self.starts.get(&(address / PAGE as u64))? + address as usize % PAGE]
            }
            None => self.others.get(component).copied(),
        }
    }

    #[inline]
    pub fn insert(&mut self, ruleset: &R, component: &R::Position, value: Value) {
        let Some(address) = ruleset.address(component) else {
            self.others.insert(component.clone(), value);
            return;
        };
        let start = *self.starts.entry(address / PAGE as u64).or_insert_with(|| {
            self.pages.extend([None; PAGE]);
            self.pages.len() - PAGE
        });
        self.pages[start + address as usize % PAGE] = Some(value);
    }
}
