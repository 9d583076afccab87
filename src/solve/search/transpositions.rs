//! Who wins the sums that a search has met. The table is bounded, and forgets.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::sum::Sum;

const FEWEST_BUCKETS: usize = 1 << 5;
const MOST_BYTES: usize = 512 << 20;
const WAYS: usize = 4;

/// What is looked at first. It fits in a word, so that a miss reads only one cache line.
#[derive(Clone, Copy, Default)]
struct Tag {
    hash: u32,
    /// The number of bits in the count of the steps that it took. 0 for an empty place.
    cost: u8,
    left_wins: bool,
}

/// Each sum is kept whole, so no answer rests on a hash.
pub struct Transpositions<P> {
    tags: Vec<[Tag; WAYS]>,
    sums: Vec<Option<Sum<P>>>,
    writes: usize,
}

fn hash<P>(sum: &Sum<P>) -> u32 {
    FxBuildHasher.hash_one(sum) as u32
}

impl<P: Clone + Eq> Transpositions<P> {
    pub fn new() -> Self {
        Transpositions::of_buckets(FEWEST_BUCKETS)
    }

    fn of_buckets(buckets: usize) -> Self {
        Transpositions {
            tags: vec![[Tag::default(); WAYS]; buckets],
            sums: vec![None; buckets * WAYS],
            writes: 0,
        }
    }

    fn bucket(&self, hash: u32) -> usize {
        hash as usize & (self.tags.len() - 1)
    }

    #[inline]
    pub fn get(&self, sum: &Sum<P>) -> Option<bool> {
        let hash = hash(sum);
        let bucket = self.bucket(hash);
        let is_it = |&(way, tag): &(usize, &Tag)| {
            tag.hash == hash && self.sums[bucket * WAYS + way].as_ref() == Some(sum)
        };
        let (_, tag) = self.tags[bucket].iter().enumerate().find(is_it)?;
        Some(tag.left_wins)
    }

    pub fn put(&mut self, sum: Sum<P>, left_wins: bool, steps: u64) {
        self.writes += 1;
        let has_room = 2 * size_of_val(&self.sums[..]) <= MOST_BYTES;
        if 2 * self.writes > self.sums.len() && has_room {
            self.double();
        }
        let tag = Tag {
            hash: hash(&sum),
            cost: (steps | 1).ilog2() as u8 + 1,
            left_wins,
        };
        self.place(tag, sum);
    }

    /// It replaces the entry of its bucket that took the least work.
    fn place(&mut self, tag: Tag, sum: Sum<P>) {
        let bucket = self.bucket(tag.hash);
        let tags = &mut self.tags[bucket];
        let way = (0..WAYS).min_by_key(|&way| tags[way].cost).unwrap_or(0);
        tags[way] = tag;
        self.sums[bucket * WAYS + way] = Some(sum);
    }

    fn double(&mut self) {
        let larger = Transpositions {
            writes: self.writes,
            ..Transpositions::of_buckets(2 * self.tags.len())
        };
        let old = std::mem::replace(self, larger);
        for (tag, sum) in old.tags.into_iter().flatten().zip(old.sums) {
            if let Some(sum) = sum {
                self.place(tag, sum);
            }
        }
    }
}
