//! The stakes of prefixes as states of an automaton, built as a census meets them.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Stakes, alternating_sum, signature_text};

const USUAL_STATES: usize = 1 << 13;
const MOST_STATES: usize = 1 << 15;
const MOST_TRANSITIONS: usize = 1 << 22;

/// What is known of all the rows that have the same stakes.
pub struct Prefix {
    /// The stakes as a [`stripes`] pattern, if they are small enough.
    stripes: Option<u128>,
    has_odd_length: bool,
    pub score: i64,
    stakes: Rc<Stakes>,
    /// These two are made on demand, since most states need neither.
    signature: OnceCell<Box<[i64]>>,
    text: OnceCell<Rc<str>>,
}

/// Many prefixes have the same stakes, so most coins are added by one look-up.
pub struct Prefixes<'a> {
    coins: &'a [i64],
    states: Vec<Prefix>,
    numbers: FxHashMap<Rc<Stakes>, u32>,
    scratch: Stakes,
    /// For each state and coin, the state after it; 0 if that is not yet known.
    next: Vec<u32>,
}

impl<'a> Prefixes<'a> {
    /// The state of the empty row. No coin leads back to it.
    pub const EMPTY: usize = 0;

    pub fn new(coins: &'a [i64]) -> Prefixes<'a> {
        let numbers = FxHashMap::with_capacity_and_hasher(USUAL_STATES, Default::default());
        let mut prefixes = Prefixes {
            coins,
            states: Vec::new(),
            numbers,
            scratch: Stakes::default(),
            next: Vec::new(),
        };
        prefixes.add_scratch();
        prefixes
    }

    /// Whether it is time to start afresh, so that memory stays bounded.
    pub fn is_full(&self) -> bool {
        self.states.len() > MOST_STATES || self.next.len() > MOST_TRANSITIONS
    }

    #[inline]
    pub fn state(&self, state: usize) -> &Prefix {
        &self.states[state]
    }

    /// The state after adding the coin with this place in the set.
    #[inline]
    pub fn after(&mut self, state: usize, coin: usize) -> usize {
        let place = state * self.coins.len() + coin;
        if self.next[place] == 0 {
            self.next[place] = self.first_time_after(state, coin);
        }
        self.next[place] as usize
    }

    #[cold]
    fn first_time_after(&mut self, state: usize, coin: usize) -> u32 {
        self.scratch
            .set(&self.states[state].stakes, &[self.coins[coin]]);
        let known = self.numbers.get(&self.scratch).copied();
        known.unwrap_or_else(|| self.add_scratch())
    }

    fn add_scratch(&mut self) -> u32 {
        let number = self.states.len() as u32;
        let stakes = Rc::new(self.scratch.clone());
        self.numbers.insert(stakes.clone(), number);
        self.states.push(Prefix::new(stakes));
        self.next.resize(self.states.len() * self.coins.len(), 0);
        number
    }
}

/// The lowest stake that [`stripes`] can hold.
const FLOOR: i64 = -96;

/// Bit `k` is set if an odd number of stakes exceed `FLOOR + k`. The set bits fill the gaps between
/// the first stake and the second, the third and the fourth, and so on, so they count the
/// alternating sum.
fn stripes(stakes: &[i64]) -> Option<u128> {
    stakes.iter().try_fold(0, |stripes, &stake| {
        let height = u32::try_from(stake.checked_sub(FLOOR)?).ok()?;
        Some(stripes ^ (1u128.checked_shl(height)? - 1))
    })
}

impl Prefix {
    fn new(stakes: Rc<Stakes>) -> Prefix {
        Prefix {
            stripes: stripes(stakes.coins()),
            has_odd_length: stakes.coins().len() % 2 == 1,
            score: alternating_sum(stakes.descending()),
            stakes,
            signature: OnceCell::new(),
            text: OnceCell::new(),
        }
    }

    fn signature(&self) -> &[i64] {
        self.signature
            .get_or_init(|| self.stakes.signature().into())
    }

    /// The signature, in braces.
    #[inline]
    pub fn text(&self) -> &Rc<str> {
        self.text
            .get_or_init(|| signature_text(&self.stakes.signature()).into())
    }

    /// The score of these two rows side by side.
    #[inline]
    pub fn score_beside(&self, other: &Prefix) -> i64 {
        if let (Some(these), Some(those)) = (self.stripes, other.stripes) {
            // An odd stake out has its stripe run down to the floor.
            let has_odd_stake = self.has_odd_length != other.has_odd_length;
            let floor = if has_odd_stake { FLOOR } else { 0 };
            return i64::from((these ^ those).count_ones()) + floor;
        }
        let own = self.signature();
        let theirs = other.signature();
        let mut taken = 0;
        let mut score = 0;
        let mut sign = 1;
        // The merge is written without branches, whose outcome here could not be predicted.
        for merged in 0..own.len() + theirs.len() {
            let next = |stakes: &[i64], place: usize| *stakes.get(place).unwrap_or(&i64::MIN);
            let mine = next(own, taken);
            let other = next(theirs, merged - taken);
            score += sign * mine.max(other);
            sign = -sign;
            taken += usize::from(mine >= other);
        }
        score
    }
}
