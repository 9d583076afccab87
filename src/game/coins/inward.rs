//! Counting the rows that cancel by reading them from both ends inward, and merging equal states.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Stakes;
use super::ends::Ends;

/// A whole number, as 64-bit digits with the lowest first.
pub type Limbs = Vec<u64>;

/// Where a coin leads if no row that starts so can cancel.
const DEAD: u32 = u32::MAX;
/// Sums of two stakes and a huge coin must fit in 64 bits, with a bit to spare for their signs.
const LARGEST_HUGE: i64 = 1 << 59;

#[derive(Clone, Copy)]
pub struct Room {
    pub states: usize,
    pub bytes: usize,
}

/// The states, numbered in the order in which they are reached.
struct States {
    bytes: Vec<u8>,
    /// Where each state's bytes start, and then where the last one's end.
    starts: Vec<usize>,
    numbers: HashTable<u32>,
    cancels: Vec<bool>,
    /// For each state that has been extended, where each coin leads.
    successors: Vec<u32>,
    scratch: Stakes,
}

impl States {
    fn new() -> States {
        let mut states = States {
            bytes: Vec::new(),
            starts: vec![0],
            numbers: HashTable::new(),
            cancels: Vec::new(),
            successors: Vec::new(),
            scratch: Stakes::default(),
        };
        states.number(&Ends::default());
        states
    }

    fn len(&self) -> usize {
        self.cancels.len()
    }

    fn number(&mut self, state: &Ends) -> u32 {
        let start = self.bytes.len();
        state.encode(&mut self.bytes);
        let bytes_of = |&number: &u32| {
            let number = number as usize;
            &self.bytes[self.starts[number]..self.starts[number + 1]]
        };
        let key = &self.bytes[start..];
        let hash = FxBuildHasher.hash_one(key);
        if let Some(&known) = self.numbers.find(hash, |it| bytes_of(it) == key) {
            self.bytes.truncate(start);
            return known;
        }
        let number = self.cancels.len() as u32;
        let rehash = |it: &u32| FxBuildHasher.hash_one(bytes_of(it));
        self.numbers.insert_unique(hash, number, rehash);
        self.starts.push(self.bytes.len());
        self.cancels.push(state.cancel(&mut self.scratch));
        number
    }

    /// Finds the successors of the first state that has none.
    fn extend_next(&mut self, coins: &[i64], huge: i64) {
        let number = self.successors.len() / coins.len();
        let state = Ends::decode(&self.bytes[self.starts[number]..self.starts[number + 1]]);
        for &coin in coins {
            let mut longer = state.clone();
            let successor = match longer.extend(coin, huge) {
                true => self.number(&longer),
                false => DEAD,
            };
            self.successors.push(successor);
        }
    }

    /// With two counts of so many digits for each state.
    fn fit(&self, room: Room, digits: usize) -> bool {
        const BYTES_OF_AN_ENTRY: usize = 24;
        let of_counts = 2 * digits * size_of::<u64>();
        let bytes = self.bytes.len()
            + size_of_val(&self.successors[..])
            + self.len() * (BYTES_OF_AN_ENTRY + of_counts);
        bytes <= room.bytes && self.len() <= room.states.min(DEAD as usize / 2)
    }
}

/// Adds to a number that has at least as many digits, and room for the sum.
#[inline]
fn add(total: &mut [u64], addend: &[u64]) {
    let mut carry = false;
    for (place, digit) in total.iter_mut().enumerate() {
        (*digit, carry) = digit.carrying_add(addend.get(place).copied().unwrap_or(0), carry);
    }
    assert!(!carry, "no count exceeds the number of all rows");
}

fn times(number: &[u64], factor: usize) -> Limbs {
    let mut carry = 0;
    let mut product = Limbs::new();
    for digit in number {
        let low;
        (low, carry) = digit.carrying_mul(factor as u64, carry);
        product.push(low);
    }
    product.extend(Some(carry).filter(|&carry| carry > 0));
    product
}

/// One above every alternating sum in a row of this length, unless it would be too large.
pub fn huge_coin(coins: &[i64], length: usize) -> Option<i64> {
    let largest = coins.iter().map(|coin| i128::from(*coin).abs()).max();
    let huge = i64::try_from(1 + largest.unwrap_or(0) * length as i128);
    huge.ok().filter(|&huge| huge <= LARGEST_HUGE)
}

/// The number of cancelling rows of each length from 0: to `last`, or as far as there is room.
pub fn count_inward(coins: &[i64], last: usize, room: Room) -> Vec<Limbs> {
    let mut cancelling = vec![vec![1]];
    let Some(huge) = huge_coin(coins, last) else {
        return cancelling;
    };
    let mut states = States::new();
    let mut all_rows = vec![1];
    // For each state, how many rows of the present length lead to it.
    let mut rows = vec![1];
    for _ in 0..last {
        let shorter_digits = all_rows.len();
        all_rows = times(&all_rows, coins.len());
        let digits = all_rows.len();
        let reached = states.len();
        while states.successors.len() < reached * coins.len() && states.fit(room, digits) {
            states.extend_next(coins, huge);
        }
        if !states.fit(room, digits) {
            break;
        }

        let mut longer = vec![0; states.len() * digits];
        let successors = states.successors.chunks_exact(coins.len());
        for (count, successors) in rows.chunks_exact(shorter_digits).zip(successors) {
            if count.iter().any(|&digit| digit != 0) {
                for &successor in successors.iter().filter(|&&it| it != DEAD) {
                    add(&mut longer[successor as usize * digits..][..digits], count);
                }
            }
        }
        rows = longer;

        let mut total = vec![0; digits];
        let counts = rows.chunks_exact(digits).zip(&states.cancels);
        for (count, _) in counts.filter(|(_, cancels)| **cancels) {
            add(&mut total, count);
        }
        cancelling.push(total);
    }
    cancelling
}
