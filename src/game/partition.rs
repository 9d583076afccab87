//! Partitions of a list into classes, numbered by first appearance.

use std::hash::Hash;

use rustc_hash::FxHashMap;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Partition {
    classes: Vec<usize>,
    count: usize,
}

impl Partition {
    /// Items with equal keys share a class.
    pub fn by_key<K: Eq + Hash>(keys: impl IntoIterator<Item = K>) -> Partition {
        let mut numbers = FxHashMap::default();
        let number = |key| {
            let next = numbers.len();
            *numbers.entry(key).or_insert(next)
        };
        let classes = keys.into_iter().map(number).collect();
        Partition {
            classes,
            count: numbers.len(),
        }
    }

    /// One class that holds all `items`.
    pub fn whole(items: usize) -> Partition {
        Partition {
            classes: vec![0; items],
            count: items.min(1),
        }
    }

    /// Splits each class by a code, from 0 to 3, of its items.
    pub fn refined(&self, mut code: impl FnMut(usize) -> u8) -> Partition {
        let mut numbers = vec![usize::MAX; 4 * self.count];
        let mut count = 0;
        let number = |(item, &class): (usize, &usize)| {
            let number = &mut numbers[4 * class + usize::from(code(item))];
            if *number == usize::MAX {
                *number = count;
                count += 1;
            }
            *number
        };
        let classes = self.classes.iter().enumerate().map(number).collect();
        Partition { classes, count }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn class(&self, item: usize) -> usize {
        self.classes[item]
    }

    pub fn into_classes(self) -> Vec<usize> {
        self.classes
    }

    /// The items of each class.
    pub fn members(&self) -> Vec<Vec<usize>> {
        let mut members = vec![Vec::new(); self.count];
        for (item, &class) in self.classes.iter().enumerate() {
            members[class].push(item);
        }
        members
    }

    /// The first item of each class.
    pub fn firsts(&self) -> Vec<usize> {
        let mut firsts = Vec::with_capacity(self.count);
        for (item, &class) in self.classes.iter().enumerate() {
            if class == firsts.len() {
                firsts.push(item);
            }
        }
        firsts
    }

    /// The classes that still hold more than one item.
    pub fn unsettled(&self) -> Vec<Vec<usize>> {
        let mut classes = self.members();
        classes.retain(|class| class.len() > 1);
        classes
    }
}
