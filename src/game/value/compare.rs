//! The partial order on values.

use super::atom::small_at_most_zero;
use super::{Value, Values};
use crate::game::{ByPlayer, Outcome, Player, Relation, Result, with_stack_room};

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
    fn key(g: Value, h: Value) -> u64 {
        (g.index() as u64) << 32 | (h.index() as u64) << 1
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
    fn get(&self, key: u64) -> Option<bool> {
        let entry = self.entries[self.place(key)];
        (entry & !1 == key).then_some(entry & 1 == 1)
    }

    fn put(&mut self, key: u64, answer: bool) {
        self.writes += 1;
        if self.writes > 2 * self.entries.len() && self.entries.len() < Self::LARGEST {
            // Doubling adds one bit to a place, so each entry is found in one of its two copies.
            self.entries.extend_from_within(..);
        }
        let place = self.place(key);
        self.entries[place] = key | u64::from(answer);
    }
}

impl Values {
    /// How `g` stands to `h` under normal play.
    pub fn compare(&mut self, g: Value, h: Value) -> Result<Relation> {
        Ok(Relation::new(self.at_most(g, h)?, self.at_most(h, g)?))
    }

    /// Who wins `g` under normal play.
    pub fn outcome(&self, g: Value) -> Outcome {
        Outcome::from_first_wins(ByPlayer::new(|player| self.node(g).reach[player] > 0))
    }

    /// Whether `player` likes `better` at least as much as `worse`.
    #[inline]
    pub(super) fn prefers(&mut self, player: Player, better: Value, worse: Value) -> Result<bool> {
        match player {
            Player::Left => self.at_most(worse, better),
            Player::Right => self.at_most(better, worse),
        }
    }

    /// Whether `g ≤ h`.
    #[inline]
    pub fn at_most(&mut self, g: Value, h: Value) -> Result<bool> {
        if g == h {
            return Ok(true);
        }
        let a = self.node(g);
        let b = self.node(h);
        if a.reach[Player::Left] > b.reach[Player::Left]
            || b.reach[Player::Right] > a.reach[Player::Right]
        {
            return Ok(false);
        }
        // Some number lies between the two.
        if a.reach[Player::Left] <= -b.reach[Player::Right] {
            return Ok(true);
        }
        if let (Some(a), Some(b)) = (a.small, b.small) {
            return Ok(small_at_most_zero(
                i64::from(a.0) - i64::from(b.0),
                a.1 ^ b.1,
            ));
        }
        match self.order.get(OrderCache::key(g, h)) {
            Some(known) => Ok(known),
            None => self.at_most_by_options(g, h),
        }
    }

    /// `g ≤ h` unless some `gᴸ ≥ h` or some `hᴿ ≤ g`.
    #[inline(never)]
    fn at_most_by_options(&mut self, g: Value, h: Value) -> Result<bool> {
        let answer = with_stack_room(|| {
            let [g_start, g_end, _] = self.bounds(g)?;
            let [_, h_start, h_end] = self.bounds(h)?;
            self.budget
                .spend((1 + g_end - g_start + h_end - h_start) as usize)?;
            for place in g_start..g_end {
                if self.at_most(h, self.pool[place as usize])? {
                    return Ok(false);
                }
            }
            for place in h_start..h_end {
                if self.at_most(self.pool[place as usize], g)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        self.order.put(OrderCache::key(g, h), answer);
        Ok(answer)
    }
}
