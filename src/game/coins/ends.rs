//! All that matters about the two ends of a row whose middle is not yet known.
//!
//! `docs/coin-rows.md` proves each step, under "Counting from both ends".

use smallvec::SmallVec;

use super::stakes::{Stakes, alternating_sum, fused};

/// The coins at one end, outermost first. They rise strictly, and the first is the *head*.
type End = SmallVec<[i64; 6]>;

const FRONT: usize = 0;
const BACK: usize = 1;
/// The head of an end that has no coin yet.
const NO_HEAD: i64 = i64::MAX;

#[derive(Clone, Default)]
pub struct Ends {
    /// The front and the back, of the row and then of its negative.
    ends: [[End; 2]; 2],
    /// The stakes that have left those ends an odd number of times, in rising order.
    pending: End,
}

fn head(end: &End) -> i64 {
    end.first().copied().unwrap_or(NO_HEAD)
}

fn toggle(stakes: &mut End, stake: i64) {
    match stakes.binary_search(&stake) {
        Ok(place) => _ = stakes.remove(place),
        Err(place) => stakes.insert(place, stake),
    }
}

impl Ends {
    /// Adds a coin behind the front. Gives false if the row can then no longer cancel.
    /// `huge` is above every alternating sum of coins.
    pub fn extend(&mut self, coin: i64, huge: i64) -> bool {
        for (row, coin) in self.ends.iter_mut().zip([coin, -coin]) {
            let front = &mut row[FRONT];
            let (kept, last) = fused(front, coin);
            front.truncate(kept);
            front.push(last);
            while front.len() > 1 && front[0] >= front[1] {
                toggle(&mut self.pending, front.remove(0));
            }
        }
        for row in &mut self.ends {
            for (own, other) in [(FRONT, BACK), (BACK, FRONT)] {
                let other_head = head(&row[other]);
                merge_tail(&mut row[own], other_head, huge, &mut self.pending);
            }
        }
        let [front, back] = [FRONT, BACK].map(|side| self.largest_head(side));
        if back > front {
            self.ends.iter_mut().for_each(|row| row.swap(FRONT, BACK));
        }
        let largest_stake_to_come = front.max(back);
        (self.pending.last()).is_none_or(|&stake| stake <= largest_stake_to_come)
    }

    fn largest_head(&self, side: usize) -> i64 {
        head(&self.ends[0][side]).max(head(&self.ends[1][side]))
    }

    /// Whether the row cancels if its middle is empty. `scratch` saves allocating.
    pub fn cancel(&self, scratch: &mut Stakes) -> bool {
        let mut unpaired = self.pending.clone();
        for [front, back] in &self.ends {
            scratch.set_row(front.iter().chain(back.iter().rev()).copied());
            for &stake in scratch.coins() {
                toggle(&mut unpaired, stake);
            }
        }
        unpaired.is_empty()
    }

    /// Equal states have equal bytes, and small coins take few.
    pub fn encode(&self, bytes: &mut Vec<u8>) {
        for list in self.ends.iter().flatten().chain([&self.pending]) {
            for &coin in list {
                write_positive(bytes, 1 + (coin << 1 ^ coin >> (i64::BITS - 1)) as u64);
            }
            bytes.push(END_OF_LIST);
        }
    }

    pub fn decode(bytes: &[u8]) -> Ends {
        let mut state = Ends::default();
        let lists = state.ends.iter_mut().flatten().chain([&mut state.pending]);
        for (list, bytes) in lists.zip(bytes.split(|&byte| byte == END_OF_LIST)) {
            for digits in bytes.split_inclusive(|&byte| byte < HAS_MORE) {
                let add = |high: u64, byte: &u8| high << DIGIT_BITS | u64::from(byte % HAS_MORE);
                let folded = digits.iter().rev().fold(0, add) - 1;
                list.push((folded >> 1) as i64 ^ -((folded & 1) as i64));
            }
        }
        state
    }
}

/// A coin is folded onto the positive numbers as 0, −1, 1, −2, …, and written seven bits to a byte,
/// the lowest first. No such byte is 0.
const END_OF_LIST: u8 = 0;
const DIGIT_BITS: u32 = 7;
const HAS_MORE: u8 = 1 << DIGIT_BITS;

fn write_positive(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= u64::from(HAS_MORE) {
        bytes.push(number as u8 | HAS_MORE);
        number >>= DIGIT_BITS;
    }
    bytes.push(number as u8);
}

/// Of the coins behind the head that are at least `other_head`, only their alternating sum and the
/// parity of their number matter.
fn merge_tail(end: &mut End, other_head: i64, huge: i64, pending: &mut End) {
    let start = end.partition_point(|&coin| coin < other_head).max(1);
    let Some(tail) = end.get(start..).filter(|tail| !tail.is_empty()) else {
        return;
    };
    let sum = alternating_sum(tail.iter().copied());
    let is_odd = tail.len() % 2 == 1;
    end.truncate(start);
    if is_odd {
        end.push(sum);
    } else if end[0] >= other_head {
        toggle(pending, end[0]);
        end.push(end[0] - sum);
    } else {
        end.extend([huge, huge - sum]);
    }
}
