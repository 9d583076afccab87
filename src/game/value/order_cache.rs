//! The comparisons that are remembered.

/// A direct-mapped cache of comparisons. It forgets, so that its size stays bounded.
pub(super) struct OrderCache {
    /// Two 31-bit handles and the answer. No entry is 0, since `0 ≤ 0` is never asked.
    entries: Vec<u64>,
    writes: usize,
}

impl OrderCache {
    const SMALLEST: usize = 1 << 8;
    const LARGEST: usize = 1 << 24;

    pub fn new() -> OrderCache {
        OrderCache {
            entries: vec![0; Self::SMALLEST],
            writes: 0,
        }
    }

    #[inline]
    pub fn key(g: usize, h: usize) -> u64 {
        (g as u64) << 32 | (h as u64) << 1
    }

    #[inline]
    fn place(&self, key: u64) -> usize {
        // Fibonacci hashing: the multiplier is 2⁶⁴ over the golden ratio, and the high half is well
        // mixed.
        const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
        let mixed = key.wrapping_mul(GOLDEN) >> u32::BITS;
        mixed as usize & (self.entries.len() - 1)
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<bool> {
        let entry = self.entries[self.place(key)];
        (entry & !1 == key).then_some(entry & 1 == 1)
    }

    pub fn put(&mut self, key: u64, answer: bool) {
        self.writes += 1;
        if self.writes > 2 * self.entries.len() && self.entries.len() < Self::LARGEST {
            // Doubling adds one bit to a place, so each entry is found in one of its two copies.
            self.entries.extend_from_within(..);
        }
        let place = self.place(key);
        self.entries[place] = key | u64::from(answer);
    }
}
